//! A remote's URL as a place on the web.

use std::fmt::Write;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    /// With its port, if that is the web's.
    pub host: String,
    /// Such as "owner/name".
    pub path: String,
    /// "ssh", "http" or "https".
    pub scheme: &'static str,
}

impl Address {
    /// Nothing for a folder. Credentials are left out.
    pub fn parse(url: &str) -> Option<Self> {
        let (scheme, (host, path)) = match url.split_once("://") {
            Some(("http", rest)) => ("http", rest.split_once('/')?),
            Some(("https", rest)) => ("https", rest.split_once('/')?),
            Some(("ssh" | "git+ssh" | "git", rest)) => ("ssh", rest.split_once('/')?),
            Some(_) => return None,
            None => ("ssh", url.split_once(':').filter(|(host, _)| !host.contains('/'))?),
        };
        let host = host.rsplit('@').next()?.to_lowercase();
        let host = if scheme == "ssh" { host.split(':').next()? } else { &host };
        let path = path.trim_matches('/');
        let path = path.strip_suffix(".git").unwrap_or(path);
        let is_host = host.starts_with(|c: char| c.is_ascii_alphanumeric())
            && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._:".contains(c));
        (is_host && path.contains('/')).then(|| Self {
            host: host.into(),
            path: path.into(),
            scheme,
        })
    }

    /// The forge's page for a new request from `branch`. GitHub's form is also Gitea's and Forgejo's.
    pub fn new_request_page(&self, branch: &str) -> String {
        let (Self { host, path, .. }, branch) = (self, escape(branch));
        let scheme = if self.scheme == "http" { "http" } else { "https" };
        let page = match host {
            _ if host.contains("gitlab") => {
                format!("-/merge_requests/new?merge_request%5Bsource_branch%5D={branch}")
            }
            _ if host.contains("bitbucket") => format!("pull-requests/new?source={branch}"),
            _ if path.contains("/_git/") => format!("pullrequestcreate?sourceRef={branch}"),
            _ => format!("compare/{branch}?expand=1"),
        };
        format!("{scheme}://{host}/{path}/{page}")
    }
}

/// For a URL's path or query. Slashes stay.
pub fn escape(text: &str) -> String {
    text.bytes().fold(String::new(), |mut escaped, byte| {
        match byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) {
            true => escaped.push(byte.into()),
            false => _ = write!(escaped, "%{byte:02X}"),
        }
        escaped
    })
}

#[test]
fn each_form_of_url_leads_to_its_forges_page() {
    let page = |url| Address::parse(url).map(|it| it.new_request_page("fix/a#1"));
    let github = "https://github.com/acme/app/compare/fix/a%231?expand=1";
    for url in [
        "git@github.com:acme/app.git",
        "ssh://git@GitHub.com:22/acme/app",
        "https://me:secret@github.com/acme/app.git/",
    ] {
        assert_eq!(page(url).as_deref(), Some(github));
    }
    assert_eq!(
        page("http://gitlab.test:8080/group/team/app.git").unwrap(),
        "http://gitlab.test:8080/group/team/app/-/merge_requests/new?merge_request%5Bsource_branch%5D=fix/a%231"
    );
    assert_eq!(
        page("git@bitbucket.org:acme/app.git").unwrap(),
        "https://bitbucket.org/acme/app/pull-requests/new?source=fix/a%231"
    );
    for url in ["/srv/app.git", "../a:b/app", "file:///srv/app.git", "-oProxy=x:a/b", "host:app"] {
        assert_eq!(page(url), None, "{url}");
    }
}
