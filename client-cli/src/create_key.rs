//! A create key, and the servers that it may be sent to.

use std::fmt;

use photofinish_protocol::{RefusalCode, http::CreateRoom};
use sha2::{Digest, Sha256};

use crate::{
    client::{Error, RoomSummary, Server, ServerAddress},
    storage::Storage,
};

/// The server to use when none is named or remembered.
pub const LOCAL_SERVER: &str = "http://localhost:8080";

#[derive(Clone)]
pub struct CreateKey {
    secret: String,
    /// The server that the user named with the key, as typed. Never a remembered one.
    given_for: Option<String>,
}

impl CreateKey {
    pub fn new(secret: String, given_for: Option<String>) -> Self {
        Self { secret, given_for }
    }

    /// Binds the key to `server`, unless it is already bound to one.
    pub(crate) fn with_default_server(self, server: &str) -> Self {
        Self { given_for: self.given_for.or_else(|| Some(server.into())), ..self }
    }

    /// True if `server` was named with the key, or has accepted it before. A key with no such
    /// server is for [`LOCAL_SERVER`].
    fn is_for(&self, server: &Server, storage: &Storage) -> bool {
        let accepted_by = storage.servers_of_key(&self.fingerprint());
        let named = self.given_for.as_deref().or(accepted_by.is_empty().then_some(LOCAL_SERVER));
        let addresses = named.into_iter().chain(accepted_by.iter().map(String::as_str));
        addresses
            .filter_map(|it| it.parse::<ServerAddress>().ok())
            .any(|it| server.has_address(&it))
    }

    /// A hash to store in place of the key.
    fn fingerprint(&self) -> String {
        hex::encode(Sha256::digest(format!("photofinish create key {}", self.secret.trim())))
    }
}

impl fmt::Debug for CreateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CreateKey").finish_non_exhaustive()
    }
}

/// Asks without the key first, so that a server that needs none never sees it.
pub(crate) async fn create_room(
    server: &Server,
    new_room: CreateRoom,
    key: Option<&CreateKey>,
    storage: &Storage,
) -> Result<RoomSummary, Error> {
    let is_bad_key = |error: &Error| error.refusal_code() == Some(RefusalCode::BadKey);
    let answer = server.create_room(&new_room).await;
    let Some(key) = key.filter(|_| answer.as_ref().is_err_and(is_bad_key)) else { return answer };
    let address = server.url().to_string();
    if !key.is_for(server, storage) {
        return Err(Error::KeyWithheld { server: address });
    }
    match server.create_room(&CreateRoom { key: Some(key.secret.clone()), ..new_room }).await {
        Ok(room) => {
            storage.save_server_of_key(&key.fingerprint(), &address);
            Ok(room)
        }
        Err(error) if is_bad_key(&error) => Err(Error::WrongKey { server: address }),
        Err(error) => Err(error),
    }
}
