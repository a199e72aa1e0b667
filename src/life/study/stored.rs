//! The forms in which serde stores identities and censuses.

use super::{Census, CensusFile, Identity, Kind, Sightings, common_name};
use crate::life::Rule;
use crate::parallel::Shard;
use crate::stored::{require, stored};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Identity", deny_unknown_fields)]
struct IdentityForm {
    kind: Kind,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    apgcode: Option<String>,
    name: Option<String>,
    lifespan: Option<u64>,
    final_population: Option<u64>,
    leaves: BTreeMap<String, u64>,
}

stored!([] Identity,
    |identity| {
        let Identity { kind, period, displacement, apgcode, name, lifespan, final_population, leaves } =
            identity.clone();
        let name = name.map(String::from);
        IdentityForm { kind, period, displacement, apgcode, name, lifespan, final_population, leaves }
    },
    |form: IdentityForm| {
        let IdentityForm { kind, period, displacement, apgcode, lifespan, final_population, .. } = form;
        require(period != Some(0), "a period cannot be 0")?;
        // A name is static, so it is looked up and not copied.
        let name = form.name.as_ref().and(apgcode.as_deref()).and_then(common_name);
        require(name == form.name.as_deref(), "the name is not that of the apgcode")?;
        let leaves = form.leaves;
        Ok(Identity { kind, period, displacement, apgcode, name, lifespan, final_population, leaves })
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Census", deny_unknown_fields)]
struct CensusForm {
    soups: u64,
    unsettled: u64,
    unsettled_soups: BTreeSet<u64>,
    objects: BTreeMap<String, Sightings>,
}

stored!([] Census,
    |census| {
        let Census { soups, unsettled, unsettled_soups, objects } = census.clone();
        CensusForm { soups, unsettled, unsettled_soups, objects }
    },
    |form: CensusForm| {
        let CensusForm { soups, unsettled, unsettled_soups, objects } = form;
        let census = Census { soups, unsettled, unsettled_soups, objects };
        require(census.is_possible(), "the census has an impossible count or code")?;
        Ok(census)
    }
);

/// The file's own text will not do, since a merger with gaps cannot be read from it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "CensusFile", deny_unknown_fields)]
struct FileForm {
    rule: Rule,
    seed: u64,
    planned: u64,
    shard: Option<Shard>,
    census: Census,
}

stored!([] CensusFile,
    |file| {
        let CensusFile { rule, seed, planned, shard, census } = file.clone();
        FileForm { rule, seed, planned, shard, census }
    },
    |form: FileForm| {
        let FileForm { rule, seed, planned, shard, census } = form;
        let file = CensusFile { rule, seed, planned, shard, census };
        require(file.is_possible(), "the census has more soups than it may")?;
        Ok(file)
    }
);
