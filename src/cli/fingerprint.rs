use super::{Failure, Output};

pub fn execute(out: &mut Output) -> Result<(), Failure> {
    let fingerprint = format!("{:016x}", casus::lab::fingerprint());
    out.print(
        &serde_json::json!({ "fingerprint": fingerprint, "build": casus::BUILD }),
        &fingerprint,
    )
}
