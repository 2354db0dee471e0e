//! The schema's versions.

use rusqlite::Connection;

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
        transaction.pragma_update(None, "user_version", number)?;
    }
    transaction.commit()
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
