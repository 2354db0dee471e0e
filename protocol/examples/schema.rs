//! Prints the JSON Schema that is kept in `docs/protocol.schema.json`.

fn main() {
    println!("{:#}", photofinish_protocol::schema());
}
