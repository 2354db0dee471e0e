//! The schema's versions.

use rusqlite::{Connection, params};

use super::queries::{self, select};
use crate::store::rows;

/// The schema's version is the number of these that have been run. Never edit one: add another.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql"), include_str!("schema-2.sql")];

pub(super) const VERSION: u32 = MIGRATIONS.len() as u32;

pub(super) fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// All or nothing.
pub(super) fn migrate(db: &mut Connection) -> rusqlite::Result<()> {
    run(db, MIGRATIONS)
}

fn run(db: &mut Connection, migrations: &[&str]) -> rusqlite::Result<()> {
    let transaction = db.transaction()?;
    let done = version(&transaction)? as usize;
    for (number, migration) in (1..).zip(migrations).skip(done) {
        transaction.execute_batch(migration)?;
        if *migration == MIGRATIONS[1] {
            upgrade_records(&transaction)?;
        }
        transaction.pragma_update(None, "user_version", number)?;
    }
    transaction.commit()
}

/// The part of the step to schema 2 that SQL cannot do. A damaged record stays as it is.
fn upgrade_records(db: &Connection) -> rusqlite::Result<()> {
    for (code,) in select::<(String,)>(db, "SELECT code FROM rooms", [])? {
        let (record, game): (String, Option<String>) =
            db.query_row("SELECT record, game FROM rooms WHERE code = ?1", [&code], |it| {
                it.try_into()
            })?;
        let outcomes = select(db, queries::OUTCOMES, [&game])?;
        if let Some((record, header)) = rows::upgraded(&record, outcomes) {
            db.execute("UPDATE rooms SET record = ?2 WHERE code = ?1", [code, record])?;
            db.execute("UPDATE games SET billing = ?2 WHERE id = ?1", params![game, header])?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn migrations_run_once_each_and_a_failing_one_undoes_the_rest() {
        let mut db = Connection::open_in_memory().unwrap();
        let (first, second) = ("CREATE TABLE t(n)", "INSERT INTO t VALUES (1)");
        let rows = |db: &Connection| db.query_row("SELECT count(*) FROM t", [], |row| row.get(0));
        run(&mut db, &[first]).unwrap();
        run(&mut db, &[first, second, "NONSENSE"]).unwrap_err();
        assert_eq!((version(&db), rows(&db)), (Ok(1), Ok(0)));
        run(&mut db, &[first, second]).unwrap();
        run(&mut db, &[first, second]).unwrap();
        assert_eq!((version(&db), rows(&db)), (Ok(2), Ok(1)));
    }
}
