//! What reviewers have said of a pull request, and is not yet resolved.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::Forge;
use crate::error::Result;

/// Only GraphQL tells which threads are resolved.
const QUERY: &str = "query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    latestReviews(first: 100) { nodes { state body author { login } } }
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { isResolved path line comments(first: 100) { nodes { body author { login } } } }
    }
  } }
}";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "PullRequestThread")]
pub struct ReviewThread {
    /// From the top of the repository. Nothing for a review's own text.
    pub path: Option<String>,
    /// Nothing if that line has changed since.
    pub line: Option<u32>,
    /// Each as its author and its text.
    pub comments: Vec<(String, String)>,
}

impl Forge {
    /// Each reviewer's last word, unless that approved, and then the threads that are still open.
    pub fn review_threads(&self) -> Result<Vec<ReviewThread>> {
        let request = self.request()?;
        let (owner, name) = request.base.repository.split_once('/').unwrap_or_default();
        let (mut threads, mut after) = (Vec::new(), Value::Null);
        loop {
            let variables =
                json!({"owner": owner, "name": name, "number": request.number, "after": after});
            let answer: Value =
                self.gh.post("graphql", &json!({"query": QUERY, "variables": variables}))?;
            let found = &answer["data"]["repository"]["pullRequest"];
            let reviews = nodes(&found["latestReviews"]).filter(|it| {
                after.is_null()
                    && it["body"] != ""
                    && it["state"] != "APPROVED"
                    && it["state"] != "DISMISSED"
            });
            threads.extend(reviews.map(|it| ReviewThread {
                path: None,
                line: None,
                comments: vec![comment(it)],
            }));
            let open = nodes(&found["reviewThreads"]).filter(|it| it["isResolved"] != true);
            threads.extend(open.map(|thread| ReviewThread {
                path: thread["path"].as_str().map(str::to_owned),
                line: thread["line"].as_u64().and_then(|line| line.try_into().ok()),
                comments: nodes(&thread["comments"]).map(comment).collect(),
            }));
            let page = &found["reviewThreads"]["pageInfo"];
            if page["hasNextPage"] != true || page["endCursor"] == after {
                return Ok(threads);
            }
            after = page["endCursor"].clone();
        }
    }
}

fn nodes(connection: &Value) -> impl Iterator<Item = &Value> {
    connection["nodes"].as_array().into_iter().flatten()
}

/// GitHub calls the author of a deleted account "ghost".
fn comment(node: &Value) -> (String, String) {
    let author = node["author"]["login"].as_str().unwrap_or("ghost");
    (author.to_owned(), node["body"].as_str().unwrap_or_default().replace("\r\n", "\n"))
}
