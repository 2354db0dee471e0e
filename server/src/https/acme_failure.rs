//! Why a certificate was not given, in a host's words, and how long to wait before asking again.

use std::{error::Error as _, time::Duration};

use instant_acme::Error;

#[derive(Debug)]
pub(super) struct Failure {
    kind: Kind,
    cause: Error,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// No order was made, so nothing counted against the authority's limits.
    Unreachable,
    RateLimited,
    Refused,
}

/// How often each kind of failure has come since the last certificate.
#[derive(Default)]
pub(super) struct Backoff {
    unreachable: u32,
    refused: u32,
}

impl Backoff {
    /// Let's Encrypt allows five failed checks at once, and then one every 12 minutes.
    pub fn wait_after(&mut self, failure: &Failure) -> Duration {
        const HOUR: Duration = Duration::from_hours(1);
        let (count, unit, longest) = match failure.kind {
            Kind::RateLimited => return HOUR,
            Kind::Unreachable => (&mut self.unreachable, Duration::from_secs(1), HOUR / 6),
            Kind::Refused => (&mut self.refused, Duration::from_mins(1), HOUR),
        };
        *count += 1;
        unit.saturating_mul(2_u32.saturating_pow(*count)).min(longest)
    }
}

impl Failure {
    pub fn before_order(cause: Error) -> Self {
        match &cause {
            Error::Api(problem) if problem.status.is_none_or(|status| status < 500) => {
                Self::after_order(cause)
            }
            _ => Self { kind: Kind::Unreachable, cause },
        }
    }

    pub fn after_order(cause: Error) -> Self {
        let is_limit = problem_type(&cause) == Some("rateLimited");
        Self { kind: if is_limit { Kind::RateLimited } else { Kind::Refused }, cause }
    }

    /// `port` is where HTTPS is served.
    pub fn explain(&self, port: u16) -> String {
        let forward = if port == 443 { "open".into() } else { format!("forwarded to {port}") };
        let advice = match problem_type(&self.cause) {
            _ if self.kind == Kind::Unreachable => {
                "the authority cannot be reached. Check this machine's network and its date".into()
            }
            Some("rateLimited") => "the authority's rate limit is used up. Keep the data \
                directory between starts, since it holds the certificate"
                .into(),
            Some("dns") => "the name has no address. Give it an A or AAAA record with this \
                server's, and wait for that to spread"
                .into(),
            Some("connection") => format!(
                "the authority could not connect. Check that the name's A and AAAA records both \
                 point here, and that port 443 is {forward} in every firewall and router"
            ),
            Some("tls" | "unauthorized" | "incorrectResponse") => format!(
                "the authority did not find this server there. The name points elsewhere, a proxy \
                 is in front of this one, or port 443 is not {forward}"
            ),
            Some("caa") => "the name's CAA record does not allow this authority".into(),
            Some("rejectedIdentifier") => "the authority does not serve that name. It must be a \
                public one that you own"
                .into(),
            _ => format!(
                "the authority did not give one. Check that the name has an A or AAAA record with \
                 this server's address, and that port 443 is {forward}"
            ),
        };
        let deepest = std::iter::successors(self.cause.source(), |&cause| cause.source()).last();
        format!("{advice} ({:?})", deepest.unwrap_or(&self.cause).to_string())
    }
}

/// The last word of a type like `urn:ietf:params:acme:error:dns`.
fn problem_type(error: &Error) -> Option<&str> {
    let Error::Api(problem) = error else { return None };
    problem.r#type.as_deref()?.rsplit(':').next()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn problem(kind: &str, status: u16) -> Error {
        let problem =
            json!({"type": format!("urn:ietf:params:acme:error:{kind}"), "status": status});
        Error::Api(serde_json::from_value(problem).unwrap())
    }

    #[test]
    fn failed_checks_stay_within_five_and_then_one_every_twelve_minutes() {
        let (mut backoff, mut elapsed) = (Backoff::default(), Duration::ZERO);
        for failures in 1..100 {
            assert!(failures <= 5 + elapsed.as_secs() / (12 * 60), "{failures} in {elapsed:?}");
            elapsed += backoff.wait_after(&Failure::after_order(problem("connection", 400)));
        }
    }

    /// Let's Encrypt gives these types. The test authority gives vaguer ones.
    #[test]
    fn each_type_of_problem_has_its_own_advice() {
        let advice = |kind| Failure::after_order(problem(kind, 400)).explain(443);
        assert!(advice("dns").starts_with("the name has no address"));
        assert!(advice("connection").contains("port 443 is open in every firewall"));
        assert!(advice("tls").contains("The name points elsewhere"));
    }

    #[test]
    fn a_rate_limit_is_named_and_waited_out_and_an_outage_is_soon_tried_again() {
        let (mut backoff, limit) =
            (Backoff::default(), Failure::before_order(problem("rateLimited", 429)));
        assert!(limit.explain(443).contains("rate limit"));
        assert_eq!(backoff.wait_after(&limit), Duration::from_hours(1));
        let outage = Failure::before_order(problem("serverInternal", 503));
        assert_eq!(backoff.wait_after(&outage), Duration::from_secs(2));
    }
}
