//! The forms in which serde stores identities and censuses.

use super::{Census, CensusFile, Identity, Kind, Lifespan, Sightings, Soups, common_name};
use crate::life::{Rule, Symmetry};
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
    longest_lived: Vec<Lifespan>,
}

stored!([] Census,
    |census| {
        let Census { soups, unsettled, unsettled_soups, objects, longest_lived } = census.clone();
        CensusForm { soups, unsettled, unsettled_soups, objects, longest_lived }
    },
    |form: CensusForm| {
        let CensusForm { soups, unsettled, unsettled_soups, objects, longest_lived } = form;
        let census = Census { soups, unsettled, unsettled_soups, objects, longest_lived };
        require(census.is_possible(), "the census has an impossible count or code")?;
        Ok(census)
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Soups", deny_unknown_fields)]
enum SoupsForm {
    Seeded(u64),
    Catagolue { root: String, symmetry: Symmetry },
}

stored!([] Soups,
    |soups| match soups.clone() {
        Soups::Seeded(seed) => SoupsForm::Seeded(seed),
        Soups::Catagolue { root, symmetry } => SoupsForm::Catagolue { root, symmetry },
    },
    |form: SoupsForm| match form {
        SoupsForm::Seeded(seed) => Ok(Soups::Seeded(seed)),
        SoupsForm::Catagolue { root, symmetry } => {
            Soups::catagolue(&root, symmetry).map_err(|error| error.message().into())
        }
    }
);

/// The file's own text will not do, since a merger with gaps cannot be read from it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "CensusFile", deny_unknown_fields)]
struct FileForm {
    rule: Rule,
    source: Soups,
    planned: u64,
    shard: Option<Shard>,
    census: Census,
}

stored!([] CensusFile,
    |file| {
        let CensusFile { rule, source, planned, shard, census } = file.clone();
        FileForm { rule, source, planned, shard, census }
    },
    |form: FileForm| {
        let FileForm { rule, source, planned, shard, census } = form;
        let file = CensusFile { rule, source, planned, shard, census };
        require(file.is_possible(), "the census has more soups than it may")?;
        Ok(file)
    }
);
