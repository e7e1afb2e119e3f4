//! A host as ssh is told of it, and a folder there as an `ssh://` URL.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use lectern_model::{Code, Error, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const SCHEME: &str = "ssh://";
const NAME_BYTES: usize = 255;
const ENCODED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Written `[user@]host[:port]`. What is absent is left to the user's ssh configuration.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub user: Option<String>,
    /// An IPv6 address has no brackets here.
    pub host: String,
    pub port: Option<u16>,
}

impl Address {
    /// `[user@]host`, as ssh takes it.
    pub fn destination(&self) -> String {
        match &self.user {
            Some(user) => format!("{user}@{}", self.host),
            None => self.host.clone(),
        }
    }

    /// `path` is absolute, or begins with `~`.
    pub fn url(&self, path: &str) -> String {
        let path = utf8_percent_encode(path.strip_prefix('/').unwrap_or(path), ENCODED);
        format!("{SCHEME}{self}/{path}")
    }
}

/// Whether what a launch was given is meant as a remote folder.
pub fn is_url(text: &str) -> bool {
    text.get(..SCHEME.len()).is_some_and(|start| start.eq_ignore_ascii_case(SCHEME))
}

/// Gives the host, and a path that is absolute, `~`, or under `~/`.
pub fn parse_url(url: &str) -> Result<(Address, String)> {
    let rest = url.trim().split_at_checked(SCHEME.len());
    let (_, rest) = rest.filter(|(it, _)| it.eq_ignore_ascii_case(SCHEME)).ok_or_else(|| {
        Code::BadRequest.because("Write a remote folder as ssh://[USER@]HOST[:PORT]/PATH.")
    })?;
    let (address, path) = rest.split_once('/').unwrap_or((rest, "~"));
    let (address, path) = (decode(address)?.parse()?, decode(path)?);
    let is_in_home = path == "~" || path.starts_with("~/");
    Ok((address, if is_in_home { path } else { format!("/{}", path.trim_start_matches('/')) }))
}

fn decode(text: &str) -> Result<String> {
    let decoded = percent_decode_str(text).decode_utf8().ok().filter(|it| !it.contains('\0'));
    decoded.map(String::from).ok_or_else(|| {
        Code::BadRequest.because("A % in that URL stands for no character. Write a % as %25.")
    })
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (user, rest) = text.rsplit_once('@').map_or((None, text), |(a, b)| (Some(a), b));
        if user.is_some_and(|user| user.contains(':')) {
            return Err(Code::BadRequest.because("Leave the password out. ssh will ask for it."));
        }
        let user = user.map(|user| plain_name("user", user, "._-+@")).transpose()?;
        let (host, port) = match rest.rsplit_once(':') {
            Some((host, port)) if !rest.ends_with(']') => (host, Some(port)),
            _ => (rest, None),
        };
        let bracketed = host.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let host = match bracketed.and_then(|it| it.parse::<Ipv6Addr>().ok()) {
            Some(host) => host.to_string(),
            None if host.contains(':') => {
                return Err(Code::BadRequest.because("Write an IPv6 address as in [::1]:22."));
            }
            None => plain_name("host", host, "._-+")?,
        };
        let number = |port: &str| {
            port.parse::<u16>().ok().filter(|&port| port > 0).ok_or_else(|| {
                Code::BadRequest.because(
                    "After the host, a colon begins a port, from 1 to 65535. Begin a path with a slash.",
                )
            })
        };
        Ok(Self { user, host, port: port.map(number).transpose()? })
    }
}

/// ssh puts both names into a `ProxyCommand`'s shell line, and into the options of another ssh.
fn plain_name(kind: &str, name: &str, marks: &str) -> Result<String> {
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || marks.contains(it));
    if !is_plain || name.starts_with('-') || !(1..=NAME_BYTES).contains(&name.len()) {
        return Err(Code::BadRequest.because(format!(
            "A {kind}'s name has letters, digits and any of {marks}, and no hyphen first. For any other, add a Host to ~/.ssh/config."
        )));
    }
    Ok(name.to_owned())
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(user) = &self.user {
            write!(formatter, "{user}@")?;
        }
        match self.host.contains(':') {
            true => write!(formatter, "[{}]", self.host)?,
            false => formatter.write_str(&self.host)?,
        }
        self.port.map_or(Ok(()), |port| write!(formatter, ":{port}"))
    }
}

#[test]
fn a_url_gives_a_host_and_a_path_and_is_written_back() {
    for (url, destination, port, path) in [
        ("ssh://box/srv/shop", "box", None, "/srv/shop"),
        (" SSH://dev@Box.lan:2222//srv ", "dev@Box.lan", Some(2222), "/srv"),
        (
            "ssh://dev%40corp@[::1]:22/a%20b/100%/%C3%A9#?",
            "dev@corp@::1",
            Some(22),
            "/a b/100%/é#?",
        ),
        ("ssh://[fe80::1]/", "fe80::1", None, "/"),
        ("ssh://box", "box", None, "~"),
        ("ssh://box/~/$(id)", "box", None, "~/$(id)"),
        ("ssh://box/~dev", "box", None, "/~dev"),
    ] {
        let (address, found) = parse_url(url).unwrap();
        assert_eq!((&*address.destination(), address.port, &*found), (destination, port, path));
        assert_eq!(parse_url(&address.url(path)).unwrap(), (address, found));
    }
}

#[test]
fn a_name_that_could_be_an_option_or_a_command_is_refused() {
    for (address, words) in [
        ("-oProxyCommand=id", "host's name"),
        ("%2Dv", "host's name"),
        ("dev@-v", "host's name"),
        ("-v@box", "user's name"),
        ("`id`", "host's name"),
        ("a;id", "host's name"),
        ("$(id)@box", "user's name"),
        ("a%20b", "host's name"),
        ("a%0Ab", "host's name"),
        ("%25h", "host's name"),
        ("[-v]", "host's name"),
        ("", "host's name"),
        ("@box", "user's name"),
        ("dev:secret@box", "password"),
        ("::1", "IPv6"),
        ("box:0", "port"),
        ("box:-1", "port"),
        ("box:", "port"),
        ("box%FF", "no character"),
    ] {
        let refusal = parse_url(&format!("ssh://{address}/srv")).unwrap_err();
        assert!(refusal.message.contains(words), "{address}: {refusal}");
    }
}
