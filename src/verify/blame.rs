//! Blames a file for a wrong board only if no other plausible reading excuses it. Doubt can make a
//! file unreadable, but never right.

use super::doubt::{Doubt, Doubts};
use super::fault::Fault;
use crate::read::solutions::{Claim, Form, Notation, Place};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet};

/// With whether the board is in bare digits.
type Wording = (Notation, bool, String);

#[derive(Default)]
pub struct Blame {
    pub right: u64,
    pub wrong: u64,
    /// Those that a right board has. Other lines of such a wording are meant as boards too.
    proven: HashSet<Wording>,
    /// The first of each kind.
    faults: HashMap<(Wording, Option<Doubt>), (Place, Fault)>,
    /// By size: the first right board, and whether there is a second.
    sizes: BTreeMap<usize, (Place, bool)>,
    doubts: Doubts,
}

impl Blame {
    pub fn add_right(&mut self, Claim { place, notation, form, size, label, .. }: Claim) {
        self.right += 1;
        self.proven.insert((notation, form == Form::Digits, label.wording));
        let first = self.sizes.entry(size).and_modify(|(_, has_second)| *has_second = true);
        first.or_insert((place, false));
    }

    /// `size` is the one that was given.
    pub fn add_wrong(&mut self, claim: Claim, fault: Fault, size: Option<usize>) {
        let doubt = self.doubts.about(&claim, size, self.right + self.wrong == 0);
        self.wrong += 1;
        let wording = (claim.notation, claim.form == Form::Digits, claim.label.wording);
        self.faults.entry((wording, doubt)).or_insert((claim.place, fault));
    }

    /// Keeps only what the boards so far have shown about wordings.
    pub fn forget(&mut self) {
        *self = Self { proven: std::mem::take(&mut self.proven), ..Self::default() };
    }

    /// With its line. An error means that the file is unreadable.
    pub fn first_fault(self) -> Result<Option<(u64, Fault)>> {
        let mut faults: Vec<_> = self.faults.into_iter().collect();
        faults.sort_by_key(|((wording, doubt), (place, _))| (place.line, wording.clone(), *doubt));
        let has_pictures = self.proven.iter().any(|(notation, ..)| *notation == Notation::Picture);
        let (mut certain, mut doubtful) = (None, None);
        for ((wording, doubt), (place, fault)) in faults {
            let is_proven = self.proven.contains(&wording);
            let is_excused = match doubt.or(self.doubts.about_all()) {
                // The file's other boards may be misread in the same way.
                Some(Doubt::Shape(why)) if !is_proven => {
                    let cause = format!("it is no solution as it stands, but {why}");
                    return Err(place.error(&cause, false));
                }
                Some(Doubt::Label) => !is_proven && !self.proven.is_empty(),
                Some(Doubt::Header) => !self.proven.is_empty(),
                Some(Doubt::Ruler) => has_pictures,
                _ => false,
            };
            if is_excused {
                let cause = "it is no solution, but may be a header or other figures";
                doubtful.get_or_insert_with(|| place.error(cause, doubt == Some(Doubt::Label)));
            } else {
                certain.get_or_insert((place.line, fault));
            }
        }
        // A solution less a queen in a corner is a solution too.
        if let [(small, (place, false)), (large, _)] = Vec::from_iter(&self.sizes)[..]
            && small + 1 == *large
        {
            let cause = format!("this board of size {small} may be one of size {large}, cut short");
            doubtful.get_or_insert_with(|| place.error(&cause, false));
        }
        doubtful.filter(|_| certain.is_none()).map_or(Ok(certain), Err)
    }
}
