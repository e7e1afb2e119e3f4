//! A service on loopback that signs people in: an MCP server behind OAuth, and ChatGPT's accounts.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use url::Url;

use crate::Scratch;

const TOKEN: &str = "issued-token";

/// Its MCP server is at `/mcp`, and has the tool `whoami`. Its one ChatGPT user is
/// ada@example.com, with the workspaces Home and Work.
pub struct Issuer {
    pub url: String,
    is_code_typed: Arc<AtomicBool>,
}

/// A status, more lines for the head, and a body.
type Reply = (u16, String, Value);

impl Issuer {
    pub fn start() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let issuer = Self { url: url.clone(), is_code_typed: Arc::default() };
        let served = Arc::new(Self { url, is_code_typed: issuer.is_code_typed.clone() });
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let issuer = served.clone();
                std::thread::spawn(move || issuer.serve(socket));
            }
        });
        issuer
    }

    /// Has the scratch's Codex want a ChatGPT account, and ask nobody else for one.
    pub fn serve_accounts_of(&self, scratch: &Scratch) {
        let url = &self.url;
        scratch.configure("model_providers.scripted.requires_openai_auth", true);
        scratch.configure("cli_auth_credentials_store", "file");
        scratch.configure("chatgpt_base_url", format!("{url}/backend-api/"));
        let args = [
            format!("CODEX_APP_SERVER_LOGIN_ISSUER={url}"),
            format!("CODEX_REFRESH_TOKEN_URL_OVERRIDE={url}/oauth/token"),
            format!("CODEX_REVOKE_TOKEN_URL_OVERRIDE={url}/revoke"),
            format!("HTTPS_PROXY={url}"),
            scratch.version.command(),
            "app-server".to_owned(),
        ];
        scratch.set("backend_command", "env").set("backend_args", args.to_vec());
    }

    /// Does what the user does on their other device.
    pub fn type_device_code(&self) {
        self.is_code_typed.store(true, Ordering::SeqCst);
    }

    fn serve(&self, mut socket: TcpStream) -> io::Result<()> {
        let mut reader = BufReader::new(socket.try_clone()?);
        let head = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let head = Vec::from_iter(head);
        let header = |name: &str| {
            let mut fields = head.iter().filter_map(|line| line.split_once(": "));
            fields.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
        };
        let mut body =
            vec![0; header("content-length").and_then(|it| it.parse().ok()).unwrap_or(0)];
        reader.read_exact(&mut body)?;
        let body = serde_json::from_slice(&body).unwrap_or_default();
        let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
        let is_signed_in = header("authorization") == Some(&format!("Bearer {TOKEN}"));
        let reply = Url::parse(&format!("{}{path}", self.url)).ok().and_then(|url| {
            self.oauth(&url, &body, is_signed_in).or_else(|| self.accounts(url.path()))
        });
        let (status, more, body) = reply.unwrap_or((404, String::new(), Value::Null));
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let head = format!("content-type: application/json\r\ncontent-length: {}", body.len());
        write!(socket, "HTTP/1.1 {status} \r\n{head}\r\nconnection: close\r\n{more}\r\n{body}")
    }

    fn oauth(&self, url: &Url, body: &Value, is_signed_in: bool) -> Option<Reply> {
        let (base, query) = (&self.url, HashMap::<_, _>::from_iter(url.query_pairs()));
        let found = match url.path() {
            "/.well-known/oauth-authorization-server" => json!({
                "issuer": base,
                "authorization_endpoint": format!("{base}/authorize"),
                "token_endpoint": format!("{base}/token"),
                "registration_endpoint": format!("{base}/register"),
                "response_types_supported": ["code"],
                "code_challenge_methods_supported": ["S256"],
            }),
            "/register" => json!({"client_id": "codex", "redirect_uris": body["redirect_uris"]}),
            "/authorize" => {
                let back = format!("{}?code=yes&state={}", query["redirect_uri"], query["state"]);
                return Some((302, format!("location: {back}\r\n"), Value::Null));
            }
            "/token" => json!({"access_token": TOKEN, "token_type": "Bearer", "expires_in": 3600}),
            "/mcp" if is_signed_in => return Some(mcp(body)),
            "/mcp" => return Some((401, "www-authenticate: Bearer\r\n".to_owned(), Value::Null)),
            _ => return None,
        };
        Some((200, String::new(), found))
    }

    fn accounts(&self, path: &str) -> Option<Reply> {
        let workspace = |id: &str, name: &str| {
            json!({
                "id": id, "name": name, "structure": "workspace", "plan_type": "plus",
                "workspace_backend_origin": self.url.replace("http", "https"),
                "account_routing_override": "NO_CONSTRAINT",
            })
        };
        let window = |used: u8, hours: u32| {
            json!({
                "used_percent": used, "limit_window_seconds": hours * 3600,
                "reset_after_seconds": 60, "reset_at": 2_000_000_000,
            })
        };
        let found = match path {
            "/api/accounts/deviceauth/usercode" => {
                json!({"device_auth_id": "device", "user_code": "WXYZ-1234", "interval": "1"})
            }
            // Until then it is not found, which has Codex ask again.
            "/api/accounts/deviceauth/token" if self.is_code_typed.load(Ordering::SeqCst) => {
                json!({"authorization_code": "yes", "code_challenge": "c", "code_verifier": "v"})
            }
            "/oauth/token" => tokens("home"),
            "/backend-api/accounts/switch-workspace-token" => tokens("work"),
            "/backend-api/wham/accounts/check" => json!({
                "accounts": [workspace("home", "Home"), workspace("work", "Work")],
                "account_ordering": [],
                "default_account_id": "home",
            }),
            "/backend-api/wham/usage" => json!({"plan_type": "plus", "rate_limit": {
                "allowed": true,
                "limit_reached": false,
                "primary_window": window(42, 5),
                "secondary_window": window(93, 7 * 24),
            }}),
            "/revoke" => json!({}),
            _ => return None,
        };
        Some((200, String::new(), found))
    }
}

fn mcp(message: &Value) -> Reply {
    let result = match message["method"].as_str() {
        None => return (405, String::new(), Value::Null),
        Some(_) if message["id"].is_null() => return (202, String::new(), Value::Null),
        Some("initialize") => json!({
            "protocolVersion": message["params"]["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "issuer", "version": "1"},
        }),
        Some("tools/list") => json!({"tools": [{
            "name": "whoami",
            "inputSchema": {"type": "object"},
            "annotations": {"readOnlyHint": true},
        }]}),
        Some("tools/call") => json!({"content": [{"type": "text", "text": "You are Ada."}]}),
        Some(_) => json!({}),
    };
    (200, String::new(), json!({"jsonrpc": "2.0", "id": message["id"], "result": result}))
}

/// Codex reads their claims, and checks no signature.
fn tokens(workspace: &str) -> Value {
    let claims = json!({
        "email": "ada@example.com",
        "exp": 4_000_000_000_u64,
        "https://api.openai.com/auth":
            {"chatgpt_plan_type": "plus", "chatgpt_account_id": workspace, "chatgpt_user_id": "ada"},
    });
    let parts = [json!({"alg": "none"}), claims, json!("unsigned")];
    let token = parts.map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    json!({"id_token": token, "access_token": token, "refresh_token": "again"})
}

/// Visits a page on loopback as a browser would, and follows where it leads.
pub fn browse(address: &str) {
    let url = Url::parse(address).unwrap();
    assert_eq!(url.host_str(), Some("127.0.0.1"));
    let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, url.port().unwrap())).unwrap();
    let path = &url[url::Position::BeforePath..];
    write!(socket, "GET {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nconnection: close\r\n\r\n").unwrap();
    let head = BufReader::new(socket).lines().map_while(Result::ok).take_while(|it| !it.is_empty());
    if let Some(next) = Vec::from_iter(head).iter().find_map(|it| it.strip_prefix("location: ")) {
        browse(next);
    }
}
