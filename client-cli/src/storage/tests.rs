use std::time::{Duration, SystemTime};

use super::*;

const SERVER: &str = "http://host/";

fn storage() -> (tempfile::TempDir, Storage) {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage { folder: Some(folder.path().into()) };
    (folder, storage)
}

fn server(base: &str) -> Server {
    Server::at(base.parse().unwrap()).unwrap()
}

fn last_used(storage: &Storage, seat: &SavedSeat, days_ago: u64) {
    let file = File::options().write(true).open(storage.seat_path(seat, "json").unwrap());
    file.unwrap().set_modified(SystemTime::now() - Duration::from_secs(days_ago * 86_400)).unwrap();
}

fn code() -> RoomCode {
    "KRTBM".parse().unwrap()
}

fn save_seat_of(storage: &Storage, name: &str) -> SavedSeat {
    let seat = storage.seat(&server(SERVER), code(), &Name::new(name).unwrap());
    storage.save_seat(&seat);
    storage.save_name(&seat.name);
    seat
}

#[test]
fn two_names_keep_two_seats_in_one_room() {
    let (_folder, storage) = storage();
    let (ana, bob) = (save_seat_of(&storage, "Ana"), save_seat_of(&storage, "Bob"));
    assert_ne!(ana.key, bob.key);
    assert_eq!(save_seat_of(&storage, "ana"), ana);

    let _bobs_terminal = storage.mark_in_use(&bob);
    assert_eq!(storage.name_in(&server(SERVER), code()), Some(ana.name.clone()));
    let _anas_terminal = storage.mark_in_use(&ana);
    assert_eq!(storage.name_in(&server(SERVER), code()), None);
}

#[test]
fn a_seats_secrets_go_to_no_other_server() {
    let (_folder, storage) = storage();
    let ana = save_seat_of(&storage, "Ana");
    assert_ne!(storage.seat(&server("http://other/"), code(), &ana.name).key, ana.key);
}

#[test]
fn a_watchers_key_is_the_same_each_time_and_for_one_room_only() {
    let ((_folder, storage), (_other_folder, other_device)) = (storage(), storage());
    let key = storage.watcher_key(&server(SERVER), code());
    assert_eq!(storage.watcher_key(&server(SERVER), code()), key);
    assert_ne!(storage.watcher_key(&server("http://other/"), code()), key);
    assert_ne!(storage.watcher_key(&server(SERVER), "KLQZJ".parse().unwrap()), key);
    assert_ne!(other_device.watcher_key(&server(SERVER), code()), key);
}

#[test]
fn a_damaged_file_loses_nothing_else() {
    let (folder, storage) = storage();
    let (ana, bob) = (save_seat_of(&storage, "Ana"), save_seat_of(&storage, "Bob"));
    storage.save_server(SERVER);
    fs::write(storage.seat_path(&bob, "json").unwrap(), "{\"serv").unwrap();
    fs::write(folder.path().join("name"), b"\xff\0").unwrap();
    assert_eq!(storage.seats(), [ana]);
    assert_eq!((storage.name(), storage.server()), (None, Some(SERVER.into())));
}

#[test]
fn a_folder_that_cannot_be_written_still_gives_a_seat() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let storage = Storage { folder: Some(file.path().into()) };
    assert_eq!(save_seat_of(&storage, "Ana").name.as_str(), "Ana");
    assert_eq!(storage.seats(), []);
}

#[test]
fn the_five_best_solo_times_are_kept_around_a_damaged_line() {
    let (folder, storage) = storage();
    fs::write(folder.path().join("solo"), "40\nfast\n").unwrap();
    [60, 10, 50, 20, 30].into_iter().for_each(|ms| storage.save_solo_time(Variant::default(), ms));
    assert_eq!(storage.solo_times()[&Variant::default()], [10, 20, 30, 40, 50]);
}

#[test]
fn each_variant_has_its_own_times() {
    let (_folder, storage) = storage();
    Variant::all().zip(1..).for_each(|(variant, ms)| storage.save_solo_time(variant, ms));
    let expected = Variant::all().zip(1..).map(|(variant, ms)| (variant, vec![ms]));
    assert_eq!(storage.solo_times(), expected.collect());
    assert_eq!(storage.read("solo").unwrap(), "1\n");
}

#[test]
fn a_makers_key_is_given_only_for_the_link_that_was_made() {
    let (_folder, storage) = storage();
    let key = storage.challenge_key(&server(SERVER));
    storage.save_makers_key("https://public/c/ab12", &key);
    assert_eq!(storage.makers_key("https://public/c/ab12"), Some(key.clone()));
    for other in ["https://other/c/ab12", "https://public/c/ab1"] {
        assert_eq!(storage.makers_key(other), None);
    }
    assert_ne!(storage.challenge_key(&server("https://other/")), key);
}

#[test]
fn what_version_0_1_0_stored_opens_whole_ten_years_later() {
    let (folder, storage) = storage();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/memory-0.1.0");
    for inner in ["", SEATS] {
        fs::create_dir_all(folder.path().join(inner)).unwrap();
        let files = fs::read_dir(stored.join(inner)).unwrap().map(Result::unwrap);
        for file in files.filter(|file| file.path().is_file()) {
            fs::copy(file.path(), folder.path().join(inner).join(file.file_name())).unwrap();
        }
    }
    storage.seats().iter().for_each(|seat| last_used(&storage, seat, 3650));

    let base = "http://127.0.0.1:22001/";
    assert_eq!((storage.name(), storage.server()), (Name::new("Bob").ok(), Some(base.into())));
    assert_eq!(
        (storage.is_muted(), storage.solo_times()),
        (true, [(Variant::default(), vec![1279])].into())
    );
    for (name, key, token) in [("Zoé", "44382f4e", "11763d5e"), ("Bob", "cd26e639", "2293571c")] {
        let seat = storage.seat(&server(base), "KLQZJ".parse().unwrap(), &Name::new(name).unwrap());
        assert!(seat.key.as_str().starts_with(key));
        assert!(serde_json::json!(seat.token).as_str().unwrap().starts_with(token));
        storage.save_seat(&seat);
        storage.trim_seats(&seat);
    }
    assert_eq!((storage.seats().len(), storage.rooms().len()), (2, 2));
}

#[test]
fn a_room_is_listed_once_at_its_newest_address_and_only_if_it_let_this_device_in() {
    let (_folder, storage) = storage();
    let granted = |base, days_ago| {
        let (token, room_name) = (Some(Token("secret".into())), RoomName::new("Sundays").unwrap());
        let seat = SavedSeat::new(&server(base), code(), &Name::new("Ana").unwrap());
        let seat = SavedSeat { token, room_name, ..seat };
        storage.save_seat(&seat);
        last_used(&storage, &seat, days_ago);
        seat
    };
    let (old, new) = (granted("http://old/", 7), granted(SERVER, 1));
    save_seat_of(&storage, "Bob");
    assert_eq!(storage.rooms(), [new]);
    storage.delete_room(&server(SERVER), code());
    assert_eq!(storage.seats(), [old]);
}

#[test]
fn a_guest_who_changes_name_keeps_their_key_unless_that_name_has_a_seat() {
    let (_folder, storage) = storage();
    let (guest, bob) = (save_seat_of(&storage, "Ana"), save_seat_of(&storage, "Bob"));
    let zoe = Name::new("Zoé").unwrap();
    storage.rename_seat(&server(SERVER), &guest, &zoe);
    let renamed = storage.seat(&server(SERVER), code(), &zoe);
    assert_eq!(renamed.key, guest.key);
    storage.rename_seat(&server(SERVER), &renamed, &bob.name);
    assert_eq!(storage.seats(), [bob]);
}

#[test]
fn past_the_bound_a_seat_never_granted_goes_first_and_solo_runs_do_not_count() {
    let (_folder, storage) = storage();
    let (host, name) = (server(SERVER), Name::new("Ana").unwrap());
    let granted = |days_ago| {
        let token = serde_json::from_str("\"secret\"").unwrap();
        let seat = SavedSeat { token, ..SavedSeat::new(&host, code(), &name) };
        storage.save_seat(&seat);
        last_used(&storage, &seat, days_ago);
        seat
    };
    let (oldest, never_granted) = (granted(900), save_seat_of(&storage, "Bob"));
    (2..SEATS_KEPT).for_each(|_| _ = granted(400));
    let solo = SavedSeat::solo(&host, code(), &name);
    storage.save_seat(&solo);
    storage.trim_seats(&solo);
    assert_eq!(
        (storage.seats().len(), storage.pending_solo_seats(&host)),
        (SEATS_KEPT, vec![solo])
    );

    for forgotten in [never_granted, oldest] {
        assert!(storage.seats().contains(&forgotten));
        // The seat just saved is kept even if the clock has gone back.
        let newest = granted(if forgotten.token.is_some() { 2000 } else { 0 });
        storage.trim_seats(&newest);
        let seats = storage.seats();
        assert!(
            seats.len() == SEATS_KEPT && seats.contains(&newest) && !seats.contains(&forgotten)
        );
    }
}

#[test]
fn a_seat_taken_over_https_marks_its_server_until_the_list_says_otherwise() {
    let (folder, storage) = storage();
    let name = Name::new("Ana").unwrap();
    storage.save_seat(&SavedSeat {
        server: "https://a/".into(),
        ..SavedSeat::new(&server(SERVER), code(), &name)
    });
    storage.save_https_servers(&HttpsServers::read("https://b/"));
    assert_eq!(storage.https_servers().to_string(), "https://a/\nhttps://b/\n");
    fs::write(folder.path().join("https"), "").unwrap();
    assert_eq!(storage.https_servers(), HttpsServers::default());
}

#[cfg(unix)]
#[test]
fn a_seat_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let (_folder, storage) = storage();
    let path = storage.seat_path(&save_seat_of(&storage, "Ana"), "json").unwrap();
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}
