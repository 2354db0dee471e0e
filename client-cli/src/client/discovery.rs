//! Resolves a typed address to a server, with requests that carry no key and no token.

use url::Url;

use super::{Error, HttpsServers, Server, ServerAddress, server::Probe};

const MOST_REDIRECTS: usize = 3;

impl Server {
    /// Returns the first candidate URL that answers, after following redirects to HTTPS. A server
    /// listed in `https` is tried only by HTTPS, and one that is reached by HTTPS is added to it.
    pub async fn find(address: &ServerAddress, https: &mut HttpsServers) -> Result<Self, Error> {
        let candidates = address.candidates();
        if let Some(known) = candidates.iter().find_map(|base| https.secure_address(base)).cloned()
        {
            let has_plain = candidates.iter().any(|base| base.scheme() == "http");
            return follow_redirects(known, false, address, https).await.map_err(
                |error| match error {
                    Error::Unreachable { server, cause } if has_plain => {
                        Error::HttpsOnly { server, cause }
                    }
                    error => error,
                },
            );
        }
        let mut failures = Vec::new();
        for base in candidates {
            match follow_redirects(base.clone(), candidates.len() > 1, address, https).await {
                Ok(server) => return Ok(server),
                Err(error @ (Error::Untrusted { .. } | Error::Downgrade { .. })) => {
                    return Err(error);
                }
                Err(failure) => failures.push(failure),
            }
        }
        // Report an answer rather than a failed connection, which may only be a wrong guess.
        let most_useful = failures.into_iter().min_by_key(|failure| match failure {
            Error::Unreachable { server, .. } if server.starts_with("https") => 2,
            Error::Unreachable { .. } => 1,
            _ => 0,
        });
        Err(most_useful.expect("an address has at least one candidate URL"))
    }
}

/// If `base` is a guess, it must answer as Photofinish does. Otherwise any answer will do.
async fn follow_redirects(
    mut base: Url,
    is_guess: bool,
    address: &ServerAddress,
    https: &mut HttpsServers,
) -> Result<Server, Error> {
    // Keeps only the URLs on the final host, so that no stored secret goes to another host.
    let mut redirected_from = Vec::new();
    let mut redirects = 0;
    loop {
        let server = Server::at(base.clone())?.with_login(address.login.as_ref());
        let health = match server.probe().await? {
            Probe::Moved { to, .. } if redirects < MOST_REDIRECTS => {
                redirected_from.push(base);
                redirected_from.retain(|from| from.host() == to.host());
                (base, redirects) = (to, redirects + 1);
                continue;
            }
            Probe::Moved { status, .. } => {
                return Err(Error::NotPhotofinish { server: base.to_string(), status });
            }
            Probe::Photofinish => Ok(()),
            // A proxy may put its own page in place of the server's refusal.
            Probe::Unrecognised => server.check_health().await,
        };
        match health {
            Ok(()) => https.add(&base, &redirected_from),
            Err(error) if is_guess => return Err(error),
            Err(_) => {}
        }
        redirected_from.extend(https.plain_addresses(&base));
        return Ok(server.with_aliases(redirected_from));
    }
}
