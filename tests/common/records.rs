//! Reads and forges records, with none of the program's own code.

use serde_json::Value;

/// Changes a field, and signs the record again. A changed sum becomes the only slice.
pub fn forged(record: &str, field: &str, value: Value) -> String {
    let mut record = parsed(record);
    record[field] = value;
    if field.ends_with("_sum") && record["version"] == 3 {
        record["slices"] =
            vec![joined(&record, "undivided_sum half_turn_sum quarter_turn_sum")].into();
    }
    signed(&mut record)
}

/// Some fields of an object, as the checksum takes them.
fn joined(object: &Value, fields: &str) -> String {
    let text = |field: &str| match &object[field] {
        Value::Null => "[]".into(),
        value if field.ends_with("seconds") => format!("{:.3}", value.as_f64().unwrap()),
        value => value.to_string().replace('"', ""),
    };
    fields.split(' ').map(text).collect::<Vec<_>>().join(" ")
}

/// Gives a record the checksum that docs/record-format.md describes, and writes it as a line.
pub fn signed(record: &mut Value) -> String {
    let mut values = joined(
        record,
        "format version plan size unique part parts finished next_unit unfinished_units undivided_sum half_turn_sum quarter_turn_sum",
    );
    if record["version"] != 1 {
        values +=
            &format!(" {}", joined(record, "reference program_versions vector_paths core_seconds"));
    }
    if let Some(runs) = record["runs"].as_array() {
        let run =
            |run| joined(run, "id date processor vector_path version processor_seconds units");
        let runs = runs.iter().map(run).collect::<Vec<_>>().join(",");
        values += &format!(" [{runs}] {}", joined(record, "slices begun_units rechecked_units"));
    }
    record["checksum"] = format!("{:08x}", crc32fast::hash(values.as_bytes())).into();
    record.to_string() + "\n"
}

pub fn parsed(record: &str) -> Value {
    serde_json::from_str(record).unwrap()
}
