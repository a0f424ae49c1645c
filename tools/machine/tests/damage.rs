//! A damaged cartridge or saved state is refused, or else runs. Neither needs a maker's ROM.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use std::time::Duration;
use zxforge_machine::{Cartridge, Driver, Flash, Machine, Rom, SavedState, Setup};
use zxforge_media::cartridge::{CHUNK_SIZE, DckError, read_dck};
use zxforge_model::Model;

/// Each model, with the size of its ROM.
const MODELS: &[(Model, usize)] =
    &[(Model::Zx80, 0x1000), (Model::Zx81, 0x2000), (Model::Zx48, 0x4000), (Model::Ts2068, 0x6000)];

/// Its ROM works the ports, the interrupts and the memory: `EI`, `OUT (C),A`, `IN A,(C)`, `INC BC`
/// and `PUSH BC`, over and over.
fn power_on((model, rom_size): (Model, usize)) -> Machine {
    let program = [0xFB, 0xED, 0x79, 0xED, 0x78, 0x03, 0xC5, 0x00];
    let rom = program.repeat(rom_size / program.len());
    Machine::new(Setup::of(model), Rom::Custom(&rom)).unwrap()
}

/// Gives the T-states that passed.
fn run_and_look(machine: Machine) -> u64 {
    let (start, mut driver) = (machine.now(), Driver::new(machine));
    driver.run_for(Duration::from_millis(50));
    driver.machine.picture(Flash::Live);
    driver.machine.screen();
    driver.machine.now() - start
}

/// A header that is usually right, and contents that may be the wrong length.
fn dck_record() -> impl Strategy<Value = Vec<u8>> {
    let bank = prop_oneof![9 => select(&[0, 254, 255][..]), 1 => any::<u8>()];
    let kinds = prop::array::uniform8(prop_oneof![50 => 0..4u8, 1 => any::<u8>()]);
    let missing = prop_oneof![4 => Just(0), 1 => 0..2 * CHUNK_SIZE];
    (bank, kinds, any::<u8>(), missing).prop_map(|(bank, kinds, fill, missing)| {
        let length = kinds.iter().filter(|&&kind| kind >= 2).count() * CHUNK_SIZE;
        let mut record = [&[bank][..], &kinds, &vec![fill; length]].concat();
        record.truncate(record.len().saturating_sub(missing));
        record
    })
}

fn odd_value() -> impl Strategy<Value = Value> {
    let edges = [0, 1, 7, 8, 255, 32_767, -1, -32_768, 65_535, 58_900, 70_100, u32::MAX.into()];
    prop_oneof![
        6 => select(edges.to_vec()).prop_map(|number: i64| json!(number)),
        2 => any::<u8>().prop_map(Value::from),
        2 => any::<bool>().prop_map(Value::from),
        1 => select(&["", "0", "00", "dock", "zx48", "Halted"][..]).prop_map(Value::from),
        1 => Just(Value::Null),
    ]
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(2068),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_cartridge_runs_or_is_refused_with_an_offset(
        records in prop::collection::vec(dck_record(), 0..3),
    ) {
        let file = records.concat();
        match read_dck(&file) {
            Ok(chunks) => {
                let mut machine = power_on((Model::Ts2068, 0x6000));
                machine.insert_cartridge(&Cartridge::from_iter(chunks)).unwrap();
                prop_assert!(run_and_look(machine) > 0);
            }
            Err(DckError::UnknownBank(at) | DckError::UnknownChunk(at)) => {
                prop_assert!(at < file.len());
            }
            Err(error) => prop_assert_eq!(error, DckError::Truncated(file.len())),
        }
    }

    #[test]
    fn a_saved_state_runs_or_leaves_the_machine_as_it_was(
        model in select(MODELS),
        edits in prop::collection::vec((any::<Index>(), odd_value()), 1..3),
    ) {
        let mut machine = power_on(model);
        let before = json!(machine.save_state());
        let mut damaged = before.clone();
        for (at, value) in edits {
            let mut leaves = leaves(&mut damaged);
            let at = at.index(leaves.len());
            *leaves[at] = value;
        }
        let state = serde_json::from_value::<SavedState>(damaged);
        if state.is_ok_and(|state| machine.restore_state(&state).is_ok()) {
            prop_assert!(run_and_look(machine) > 0);
        } else {
            prop_assert!(json!(machine.save_state()) == before);
        }
    }
}
