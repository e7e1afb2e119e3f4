//! Signing in with a device code, switching account, and signing out.

use lectern_model::BackendState;
use lectern_tests::*;

use crate::client::Client;

#[tokio::test]
async fn a_device_code_signs_in_and_signing_out_reaches_every_workspace() {
    let (scratch, issuer) = (Scratch::new(), Issuer::start());
    scratch.keep_local();
    issuer.serve_accounts_of(&scratch);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let workspace = client.until_session(session, |_| true).await.workspace;
    let until_signed = async |workspace, is_in: bool| {
        let is_so = |state: &&BackendState| match state {
            BackendState::Ready { .. } => is_in,
            BackendState::SignedOut { .. } => !is_in,
            _ => false,
        };
        client
            .until("the account", |seen| seen.backends.get(&workspace).filter(is_so).map(drop))
            .await;
    };
    assert!(client.account_report(workspace).await.unwrap().needs_sign_in);
    assert_eq!(client.sign_in_with_code(workspace).await.unwrap().code, "WXYZ-1234");
    issuer.type_device_code();
    until_signed(workspace, true).await;

    let mut report = client.account_report(workspace).await.unwrap();
    let facts = [report.who, report.plan, report.organization].map(Option::unwrap);
    assert_eq!(facts, ["ada@example.com", "plus", "Home"]);
    assert_eq!(client.rate_limits(workspace).await.unwrap()[0].resets_at, Some(2e9));
    assert_eq!(report.others.len(), 1);
    client.switch_account(workspace, report.others.remove(0)).await.unwrap();

    let other = client.open_folder(scratch.workspace("other")).await.unwrap();
    let other = client.until_session(other, |_| true).await.workspace;
    assert_eq!(client.account_report(other).await.unwrap().organization.as_deref(), Some("Work"));
    client.sign_out(workspace).await.unwrap();
    for workspace in [workspace, other] {
        until_signed(workspace, false).await;
    }
    assert!(!scratch.codex_home().join("auth.json").exists());
}
