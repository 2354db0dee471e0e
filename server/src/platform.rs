//! Hosting platforms, known by the variables that they set.

use url::Url;

#[derive(Clone, Debug, Default)]
pub(crate) struct Platform {
    /// The address that the platform gives to the server. It may have a domain of its own too.
    pub url: Option<Url>,
    /// The header in which the platform's proxy gives the visitor's address.
    pub visitor_header: Option<&'static str>,
}

impl Platform {
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let fly = variable("FLY_APP_NAME").map(|app| format!("{app}.fly.dev"));
        // On Fly, the last hop of `X-Forwarded-For` is the app's own address.
        let visitor_header = fly.is_some().then_some("fly-client-ip");
        let name = fly
            .or_else(|| variable("RAILWAY_PUBLIC_DOMAIN"))
            .or_else(|| variable("RENDER_EXTERNAL_HOSTNAME"));
        Self { url: name.and_then(|name| format!("https://{name}").parse().ok()), visitor_header }
    }
}
