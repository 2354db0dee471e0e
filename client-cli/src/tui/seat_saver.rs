//! Keeps this device's stored seat in step with what a room says of it.

use std::fs::File;

use photofinish_protocol::{JoinKey, Name, RefusalCode, Token};

use super::room_request::FoundRoom;
use crate::{
    client::{Connection, EndReason, Event, JoinRequest, Snapshot},
    storage::{SavedSeat, Storage},
};

pub(super) struct SeatSaver<'a> {
    room: &'a FoundRoom,
    storage: &'a Storage,
    /// `None` for a watcher, and for a private link until the room says whose it is.
    seat: Option<SavedSeat>,
    /// A solo seat is on the disk only from the run's last claim to its verdict.
    is_solo: bool,
    in_use: Option<File>,
}

impl<'a> SeatSaver<'a> {
    /// Saves the key before it is sent, so that the seat is found again if the welcome is lost.
    pub fn new(
        room: &'a FoundRoom,
        seat: Option<SavedSeat>,
        is_solo: bool,
        storage: &'a Storage,
    ) -> Self {
        let mut saver = Self { room, storage, seat, is_solo, in_use: None };
        if !is_solo {
            saver.save_and_mark();
        }
        saver
    }

    pub fn connect(&self, host_key: Option<JoinKey>) -> Connection {
        let FoundRoom { server, code, person_key, .. } = self.room;
        let request = match (&self.seat, person_key.clone()) {
            (Some(seat), _) => seat.join_request(host_key),
            (None, Some(person_key)) => {
                let key = self.storage.key_for_link(server, &person_key);
                JoinRequest::PrivateLink { person_key, key }
            }
            (None, None) => JoinRequest::Watch { key: self.storage.watcher_key(server, *code) },
        };
        Connection::open_with_screen(server.clone(), *code, request)
    }

    pub fn only_watches(&self) -> bool {
        self.seat.is_none() && self.room.person_key.is_none()
    }

    /// True if the seat could not be written, so that the next run will not find it.
    pub fn is_unsaved(&self) -> bool {
        !self.is_solo && self.seat.as_ref().is_some_and(|seat| !self.storage.holds(seat))
    }

    pub fn token(&self) -> Option<Token> {
        self.seat.as_ref()?.token.clone()
    }

    pub fn save_and_mark(&mut self) {
        let Some(seat) = &self.seat else { return };
        self.storage.save_seat(seat);
        self.storage.trim_seats(seat);
        self.in_use = self.storage.mark_in_use(seat);
    }

    pub fn delete(&self) {
        self.seat.iter().for_each(|seat| self.storage.delete_seat(seat));
    }

    /// Called before a guest joins again under another name.
    pub fn rename(&self, name: &Name) {
        if let Some(seat) = self.seat.as_ref().filter(|seat| seat.token.is_none()) {
            self.storage.rename_seat(&self.room.server, seat, name);
        }
    }

    pub fn on_event(&mut self, event: &Event) {
        match event {
            Event::Welcome { token, room } => self.on_welcome(token, room),
            _ if self.is_solo => {}
            Event::Changed(room) => {
                let name = &room.view.room.name;
                if let Some(seat) = self.seat.as_mut().filter(|seat| seat.room_name != *name) {
                    seat.room_name.clone_from(name);
                    self.storage.save_seat(seat);
                }
            }
            Event::Ended(end) => self.on_end(end),
            _ => {}
        }
    }

    fn on_welcome(&mut self, token: &Option<Token>, room: &Snapshot) {
        let FoundRoom { server, code, person_key, .. } = self.room;
        if let (None, Some(person_key), Some(me)) = (&self.seat, person_key, room.person()) {
            let seat = self.seat.insert(self.storage.seat(server, *code, &me.name));
            seat.key = self.storage.key_for_link(server, person_key);
            self.save_and_mark();
        }
        let Some(seat) = &mut self.seat else { return };
        (seat.token, seat.room_name) = (token.clone(), room.view.room.name.clone());
        if !self.is_solo {
            self.storage.save_seat(seat);
            self.storage.save_name(&seat.name);
        }
    }

    /// A missing room keeps its seat, since the server may yet be restored from a backup. So does
    /// a person who was removed, since a founder's token still works then.
    fn on_end(&self, end: &EndReason) {
        match end {
            EndReason::Deleted => self.storage.delete_room(&self.room.server, self.room.code),
            EndReason::Forgotten => self.delete(),
            EndReason::Removed if self.token().is_none() => self.delete(),
            EndReason::Failed(error) => match error.refusal_code() {
                Some(RefusalCode::NameTaken | RefusalCode::BadToken) => self.delete(),
                Some(RefusalCode::RoomLocked) if self.token().is_none() => self.delete(),
                _ => {}
            },
            _ => {}
        }
    }
}
