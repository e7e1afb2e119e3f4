// Generated from the tables of commands. To update it, run:
// UPDATE_EXPECT=1 cargo test --workspace --lib contract

/**
 * What this Codex can do beyond plain conversation.
 */
export type Abilities = { steer: boolean, planMode: boolean, compact: boolean, review: boolean, 
/**
 * Forks a thread at any of its turns.
 */
fork: boolean, name: boolean, 
/**
 * Takes skills as part of a message.
 */
skills: boolean, models: boolean, 
/**
 * Lets go of a thread, so that another program can take it.
 */
unsubscribe: boolean, 
/**
 * Has permission profiles, and changes a thread's settings between turns.
 */
profiles: boolean, goals: boolean, 
/**
 * Archives a thread and brings it back, or deletes it.
 */
archive: boolean, };

/**
 * Where commands may write without asking, from least to most.
 */
export type Access = "readOnly" | "workspace" | "full";

/**
 * The access that a session can be given.
 */
export type AccessOffer = { options: Array<AccessOption>, 
/**
 * The id of the option that Codex's configuration gives, if that is known.
 */
usual: string | null, 
/**
 * The paths and glob patterns that the session's next turn cannot read.
 */
denied: Array<string>, };

/**
 * A permission profile. A Codex that has none is offered the built-in ones, as sandboxes.
 */
export type AccessOption = { id: string, description: string | null, 
/**
 * A managed policy can forbid it.
 */
allowed: boolean, 
/**
 * What the configured or the chosen profile denies, and choosing this one would open.
 */
lifts: Array<string>, };

export type AccessReport = { 
/**
 * The id of the permission profile that the session's next turn has.
 */
profile: string, reads: Array<string>, writes: Array<string>, denied: Array<string>, network: boolean, 
/**
 * The hosts that the profile names, each with whether it is allowed.
 */
hosts: Array<[string, boolean]>, 
/**
 * What can be made the default.
 */
defaults: AccessOffer, defaultSource: ConfigSource, 
/**
 * Why the default cannot be changed here.
 */
defaultLocked: string | null, 
/**
 * Those that the session has besides its root.
 */
addedFolders: Array<string>, 
/**
 * The folder whose trust counts.
 */
folder: string, trust: FolderTrust, };

export type AccountChoice = { login: string, account: string, label: string, };

export type AccountReport = { 
/**
 * An email address, or the kind of account. Nothing while signed out.
 */
who: string | null, plan: string | null, 
/**
 * The ChatGPT workspace.
 */
organization: string | null, provider: string, needsSignIn: boolean, 
/**
 * What Codex can switch to with no new sign-in.
 */
others: Array<AccountChoice>, };

export type Activity = "idle" | "running" | "waiting" | "failed";

export type Answer = { "type": "approve" } | { "type": "approveForSession" } | { "type": "always" } | { "type": "allowHost" } | { "type": "blockHost" } | { "type": "decline" } | { "type": "cancel" } | { "type": "submit", values: { [key in string]: Array<string> }, };

/**
 * What a transfer would do. Its paths are from the top of the repository.
 */
export type ApplyPlan = { transfer: Transfer, 
/**
 * What an undo takes back.
 */
undoes: Transfer | null, files: Array<IncomingFile>, 
/**
 * An update leaves these to be settled. They stop any other transfer.
 */
conflicts: Array<string>, 
/**
 * While there is any, nothing can be done.
 */
refusals: Array<ApplyRefusal>, 
/**
 * The conflicts that the last update left, which have to be settled first.
 */
unsettled: Array<string>, 
/**
 * The branch that would move.
 */
branch: string | null, 
/**
 * The commits that it would gain, or in an undo lose, each as its id and subject.
 */
commits: Array<string>, 
/**
 * Those are joined to it by a merge commit.
 */
isMerge: boolean, 
/**
 * The files that would be committed whole, with edits that are not committed yet.
 */
entangled: Array<string>, 
/**
 * The files whose changes would stay outside the commits.
 */
loose: Array<string>, };

/**
 * What stands in a transfer's way.
 */
export type ApplyRefusal = { 
/**
 * Why not, and what to do.
 */
reason: string, paths: Array<string>, };

export type AskpassId = number;

export type AskpassKind = "secret" | "username" | "confirmation";

/**
 * What a program asks the user.
 */
export type AskpassPrompt = { text: string, kind: AskpassKind, };

/**
 * A prompt of git's, ssh's or gpg's that waits for `answer_askpass`.
 */
export type AskpassRequest = { id: AskpassId, prompt: AskpassPrompt, };

/**
 * What some files add to a draft.
 */
export type Attached = { images: Array<string>, 
/**
 * The words for each file that is no image: a mention, or the label of a copy.
 */
mentions: Array<string>, 
/**
 * A sentence for each file that adds nothing.
 */
refusals: Array<string>, };

/**
 * A session's place in a group of attempts.
 */
export type Attempt = { 
/**
 * The id of the group's first session, which may have been deleted since.
 */
group: SessionId, 
/**
 * Counts from 1.
 */
number: number, 
/**
 * How long all its finished turns took.
 */
workedMs: number, };

/**
 * What sets one attempt apart. What is absent stays as it is.
 */
export type AttemptChoices = { model: string | null, effort: string | null, };

/**
 * What an attempt is at, beyond what its session says.
 */
export type AttemptProgress = { 
/**
 * Such as "Running cargo test", during a turn.
 */
action: string | null, setback: Setback | null, 
/**
 * Grows with each step.
 */
latest: BlockId, };

/**
 * What came of making attempts, or of a message to all of them.
 */
export type AttemptsOutcome = { 
/**
 * Those for which it worked, in order.
 */
sessions: Array<SessionId>, 
/**
 * A sentence for each of the others.
 */
failures: Array<string>, 
/**
 * If the draft has any, nothing was done.
 */
problems: Array<DraftProblem>, };

export type AttemptsPlan = { attempts: Array<AttemptChoices>, 
/**
 * A branch, a tag or a commit.
 */
base: string, 
/**
 * Each worktree begins with the workspace's uncommitted work.
 */
withUncommitted: boolean, check: Check | null, };

/**
 * How much is known of who made a change, from most to least.
 */
export type Authorship = "patch" | "unexplained" | "maybeAnotherSession";

/**
 * A model's decision on a request, made in the user's place.
 */
export type AutoReview = { 
/**
 * The command line, or else the request in words.
 */
action: string, verdict: Verdict, risk: string | null, rationale: string | null, };

/**
 * One workspace's Codex. The details are those of a process that is running.
 */
export type BackendReport = { workspace: WorkspaceId, state: BackendState, version: string | null, stderr: string | null, };

export type BackendState = { "type": "stopped" } | { "type": "starting" } | { "type": "ready", version: string, } | { "type": "signedOut", error: string | null, } | { "type": "missing", command: string, } | { "type": "badConfig", detail: string, } | { "type": "crashing", stderr: string, } | { "type": "unusable", message: string, };

/**
 * What a new worktree can start from.
 */
export type Bases = { 
/**
 * The workspace's branch, or `HEAD` if it is on none.
 */
current: string, 
/**
 * Local branches, then remote ones, each with the latest first.
 */
branches: Array<string>, };

export type Block = { id: BlockId, 
/**
 * For a sub-agent's work, the `agent` block that it nests under.
 */
parent: BlockId | null, 
/**
 * Codex's id for the turn of the session's own thread that made it.
 */
turn?: string, state: BlockState, content: Content, 
/**
 * When it began, in milliseconds since the Unix epoch.
 */
time?: number, 
/**
 * For a step on the way to an answer, its turn's first step. A message that has this is
 * commentary.
 */
stepOf?: BlockId, 
/**
 * On the first step of a finished turn that had many.
 */
fold?: Fold, };

/**
 * Counts up from 1 within a session, in the order that blocks appear.
 */
export type BlockId = number;

/**
 * Where in its block a piece of text shows.
 */
export type BlockPart = { "type": "face" } | { "type": "body" } | { "type": "output" } | { "type": "diff", file: number, };

/**
 * Where a block is kept.
 */
export type BlockRef = { session: SessionId, parent: BlockId | null, id: BlockId, };

export type BlockState = "running" | "waiting" | "done" | "failed" | "declined" | "interrupted";

export type BranchStatus = { 
/**
 * Nothing while `HEAD` is detached.
 */
branch: string | null, 
/**
 * Nothing before the first commit.
 */
commit: string | null, 
/**
 * Such as "origin/main". Nothing if there is none, or it is gone.
 */
upstream: string | null, 
/**
 * Of the upstream, or with none, of every remote.
 */
ahead: number, behind: number, 
/**
 * The files under the folder that are changed, staged or untracked.
 */
uncommitted: number, 
/**
 * Those of them that have conflicts.
 */
conflicts: number, isMerging: boolean, };

export type Cancellable = { "type": "newWorktree", workspace: WorkspaceId, } | { "type": "restoreWorktree", session: SessionId, } | { "type": "worktreeLeftovers", session: SessionId, } | { "type": "transfer", session: SessionId, } | { "type": "landingMessage", session: SessionId, } | { "type": "suggestTitle", session: SessionId, } | { "type": "sideQuestion", session: SessionId, } | { "type": "switch", session: SessionId, } | { "type": "fetch", session: SessionId, } | { "type": "pull", session: SessionId, } | { "type": "push", session: SessionId, } | { "type": "draftPullRequest", session: SessionId, } | { "type": "readChecks", session: SessionId, } | { "type": "fork", session: SessionId, } | { "type": "commit", session: SessionId, } | { "type": "commitMessage", session: SessionId, } | { "type": "export", session: SessionId, };

/**
 * The unfinished word before the caret.
 */
export type CaretToken = { trigger: CaretTrigger, 
/**
 * As typed, sign included: what an accepted suggestion replaces.
 */
text: string, 
/**
 * What to search for: no sign, `file:` or quote.
 */
query: string, };

/**
 * The sign that a [`CaretToken`] starts with.
 */
export type CaretTrigger = "command" | "mention" | "skill";

export type Cause = "unauthorized" | "usageLimit" | "rateLimit" | "contextFull" | "unreachable" | "provider" | "spendLimit" | "policy" | "other";

/**
 * Changed files whose diffs can be read, by `id`, until a few more lists have been opened.
 */
export type ChangeList = { id: ListId, files: Array<ChangedFile>, 
/**
 * The closing block, where these are one finished turn's changes.
 */
turn: BlockId | null, 
/**
 * This is Codex's own diff, and cannot be undone.
 */
patchesOnly: boolean, 
/**
 * The base branch, where the files are compared with that.
 */
base: string | null, 
/**
 * The paths of the files that are marked as viewed, and have not changed since.
 */
viewed: Array<string>, };

/**
 * Which changes to list.
 */
export type ChangeScope = { "type": "latest" } | { "type": "turn", block: BlockId, } | { "type": "since" } | { "type": "session" } | { "type": "uncommitted" } | { "type": "branch" } | { "type": "against", other: SessionId, };

/**
 * Files, and the lines added to and removed from them.
 */
export type ChangeSize = { files: number, added: number, removed: number, };

/**
 * One row of a list of changes.
 */
export type ChangedFile = { 
/**
 * Relative to the root.
 */
path: string, renamedFrom: string | null, kind: ChangedFileKind, form: ChangedFileForm, added: number, removed: number, 
/**
 * The permission bits before and after, if they changed.
 */
modes: [number, number] | null, notRestorable: UndoObstacle | null, authorship: Authorship, startsCollapsed: boolean, };

/**
 * What sort of thing changed. Only `Text` and `Symlink` have a diff.
 */
export type ChangedFileForm = "text" | "binary" | "symlink" | "folder" | "notCaptured";

/**
 * What happened to a file.
 */
export type ChangedFileKind = "created" | "modified" | "deleted" | "renamed" | "modeChanged";

/**
 * A turn that changed something.
 */
export type ChangingTurn = { block: BlockId, title: string | null, count: number, };

/**
 * Runs after each turn that changed files.
 */
export type Check = { command: CheckCommand, 
/**
 * How many times in a row a failure goes back to the agent.
 */
repairs: number, 
/**
 * The user has said that it runs outside the session's sandbox.
 */
unsandboxed: boolean, };

export type CheckCommand = { "type": "action", name: string, } | { "type": "line", line: string, };

export type CheckState = "running" | "passed" | "failed" | "timedOut" | "stopped" | "notRun";

/**
 * The latest run of a session's check.
 */
export type CheckVerdict = { 
/**
 * The command block that has its output.
 */
block: BlockId, 
/**
 * The latest block of changes that came before it.
 */
turn: BlockId | null, state: CheckState, exitCode: number | null, 
/**
 * How many rounds of repair led up to it.
 */
round: number, 
/**
 * The files have changed since.
 */
stale: boolean, };

/**
 * Where `HEAD` moved in a turn, and the files that git changed for that, which undo leaves alone.
 */
export type Checkout = { moves: Array<HeadMove>, 
/**
 * The first of `count`.
 */
files: Array<ChangedFile>, count: number, };

export type Choice = { value: string, label: string, description: string | null, };

/**
 * What the user picked. `None` leaves a thread its model and effort, and gives it the access that
 * Codex's configuration does.
 */
export type Choices = { model: string | null, effort: string | null, access: Access | null, 
/**
 * One of the user's permission profiles, instead of `access`.
 */
profile: string | null, plan: boolean, };

/**
 * What a workspace's Codex can do, and the models that it lists.
 */
export type CodexOffer = { version: string, abilities: Abilities, models: Array<Model>, };

/**
 * A turn that Codex runs on a command.
 */
export type CodexTask = { "type": "compact" } | { "type": "review", target: ReviewTarget, };

/**
 * What a piece of code is. In JSON it is the class that the theme colours it by.
 */
export type Colour = "t-comment" | "t-inserted" | "t-deleted" | "t-heading" | "t-string" | "t-number" | "t-constant" | "t-keyword" | "t-punct" | "t-function" | "t-tag" | "t-property" | "t-type" | "t-unknown";

export type Command = { 
/**
 * As a person would type it: without the shell wrapper, or a leading `cd` into `cwd`.
 */
line: string, cwd: string, 
/**
 * Not empty when all that the command does is read, list or search.
 */
explores: Array<Exploration>, exitCode: number | null, durationMs: number | null, };

/**
 * Lines of a diff, counted from 1.
 */
export type CommentedLines = { path: string, startLine: number, endLine: number, 
/**
 * They are all gone from the file, and numbered as they were before.
 */
removed: boolean, 
/**
 * The first of them, since the same numbers can mean other lines in another version.
 */
quote: Array<string>, };

/**
 * Where a checkout stands.
 */
export type CommitBase = { 
/**
 * Absent while `HEAD` is detached.
 */
branch: string | null, 
/**
 * Absent before the first commit.
 */
last: LastCommit | null, underway: Underway | null, 
/**
 * What git would start the message with: a merge's, or the user's template.
 */
preparedMessage: string, };

export type CommitFile = { file: ChangedFile, parts: Array<CommitPart>, whole: WholeReason | null, conflict: Conflict | null, 
/**
 * A merge takes all of it.
 */
isRequired: boolean, };

export type CommitList = { count: number, 
/**
 * The short id, the author and the subject of the latest.
 */
latest: Array<[string, string, string]>, };

export type CommitOutcome = { "type": "made", commit: LastCommit, warning: string | null, } | { "type": "turnedDown" };

export type CommitPart = { 
/**
 * The same in every view, for as long as the part is.
 */
key: string, kind: PartKind, 
/**
 * What this session's turns changed, or its landing.
 */
own: Array<[number, number]>, 
/**
 * What any worktree has landed here.
 */
landed: Array<[number, number]>, staged: Array<[number, number]>, };

/**
 * Which checkout to commit in.
 */
export type CommitPlace = { 
/**
 * For a session in a worktree: its workspace, where its work has landed.
 */
inWorkspace: boolean, 
/**
 * One of [`CommitView::submodules`].
 */
submodule: string | null, };

/**
 * Some of a file's diff.
 */
export type CommitRows = { total: number, rows: Array<DiffRow>, };

/**
 * All that could be committed in one place. Paths are from the session's root, or its workspace.
 */
export type CommitView = { id: CommitViewId, place: CommitPlace, base: CommitBase, files: Array<CommitFile>, 
/**
 * Those with uncommitted changes inside, which take a commit of their own.
 */
submodules: Array<string>, 
/**
 * Repositories inside this one that are no submodule.
 */
strangers: Array<string>, };

export type CommitViewId = number;

/**
 * What a draft would send.
 */
export type Composed = { 
/**
 * Whatever has a problem stays as typed.
 */
text: string, problems: Array<DraftProblem>, };

export type ConfigLayer = "builtIn" | "system" | "user" | "profile" | "project" | "plugin" | "flags" | "managed";

/**
 * Where a setting comes from.
 */
export type ConfigSource = { layer: ConfigLayer, file: string | null, };

export type Conflict = "marked" | "unmarked";

export type ConflictChoice = "worktree" | "workspace" | "both" | "reopen";

export type ConflictKind = "lines" | "whole" | "onlyInWorktree" | "onlyInWorkspace";

/**
 * Both sides of a file's conflicts.
 */
export type ConflictLines = { 
/**
 * Stands for the file as it was read.
 */
version: string, 
/**
 * The first of `count`, each between markers.
 */
places: Array<ConflictPlace>, count: number, 
/**
 * For a file without markers: what taking the workspace's would change.
 */
whole: Array<DiffLine>, };

export type ConflictPlace = { 
/**
 * That of its first marker, from 1.
 */
line: number, worktree: Array<DiffLine>, workspace: Array<DiffLine>, 
/**
 * A side is longer than what is given.
 */
isCut: boolean, };

/**
 * A file that the last update left in conflict. Its path is from the top of the repository.
 */
export type ConflictedFile = { path: string, kind: ConflictKind, isSettled: boolean, };

/**
 * What a block shows besides its text, which is markdown or a command's output.
 */
export type Content = { "kind": "user", failure: string | null, images: Array<string>, expanded: boolean, 
/**
 * A sentence for each image of an imported message that could not be kept.
 */
lostImages: Array<string>, } | { "kind": "assistant" } | { "kind": "finding", finding: Finding, } | { "kind": "reasoning", heading: string, } | { "kind": "command", command: Command, lines: number, 
/**
 * The user ran it, as `!command`.
 */
byUser?: boolean, 
/**
 * It is a run of the session's check.
 */
check?: boolean, } | { "kind": "changes", files: Array<PatchedFile>, } | { "kind": "turn-changes", changes: TurnChanges, } | { "kind": "undo", report: UndoReport, } | { "kind": "web-search", query: string, } | { "kind": "mcp", server: string, tool: string, summary: string | null, } | { "kind": "plan", plan: Plan | null, } | { "kind": "approval", request: Request, files: Array<PatchedFile>, fromAgent: boolean, answer: Answer | null, } | { "kind": "hook", hook: Hook, runs: number, } | { "kind": "auto-review", review: AutoReview, } | { "kind": "image", prompt: string | null, name: string | null, path: string | null, failure: string | null, } | { "kind": "agent", title: string, prompt: string | null, children: number, } | { "kind": "notice", notice: Notice, } | { "kind": "error", message: string, detail: string | null, cause: Cause | null, remedy: Remedy | null, } | { "kind": "debug", count: number, } | { "kind": "unknown", stored: unknown, };

/**
 * What the user types into a page, on any device.
 */
export type DeviceCode = { url: string, code: string, };

export type Diagnostics = { 
/**
 * Lectern's own.
 */
version: string, 
/**
 * The engine's own settings file, and the folder of its logs.
 */
settings: string, logs: string, backends: Array<BackendReport>, metrics: FileMetrics, };

/**
 * One run of changed lines. Each start is the number of lines before it on that side.
 */
export type DiffHunk = { oldStart: number, oldEnd: number, newStart: number, newEnd: number, };

/**
 * One line, ready to show.
 */
export type DiffLine = { kind: DiffLineKind, 
/**
 * The line's number, from 1, on each side that has it.
 */
old: number | null, new: number | null, spans: Array<DiffSpan>, };

/**
 * What happened to a line.
 */
export type DiffLineKind = "context" | "added" | "removed" | "gap";

/**
 * How a [`Diff`] is laid out, and what it counts as a change.
 */
export type DiffOptions = { sideBySide: boolean, 
/**
 * Also hides a change between LF and CRLF.
 */
ignoreWhitespace: boolean, };

/**
 * One file's diff, as the user has arranged it.
 */
export type DiffRequest = { path: string, options: DiffOptions, 
/**
 * The parts of gaps that were opened, each a start and an end.
 */
expanded: Array<[number, number]>, };

/**
 * `hunk` is an index into [`Diff::hunks`], for a row that is part of one.
 */
export type DiffRow = { "type": "gap", start: number, end: number, } | { "type": "unified", line: DiffLine, hunk: number | null, } | { "type": "split", left: DiffLine | null, right: DiffLine | null, hunk: number | null, };

/**
 * What it takes to lay a diff out without its rows.
 */
export type DiffShape = { rows: number, hunks: Array<DiffHunk>, 
/**
 * The first row of each hunk.
 */
hunkRows: Array<number>, };

/**
 * A piece of a line, in one style.
 */
export type DiffSpan = { "type": "code", text: string, colour: Colour | null, } | { "type": "changed", text: string, } | { "type": "ending", text: string, };

/**
 * What changed on disk during a short while.
 */
export type DiskChanges = { 
/**
 * Anything may have changed, and the lists are empty: the index has just become ready, events
 * were lost, or there were too many to list.
 */
everything: boolean, 
/**
 * What was written, created or removed, from the root. A folder stands for all that it holds.
 */
paths: Array<string>, 
/**
 * Folders whose children may differ. While there are none, no link has appeared or gone.
 */
folders: Array<string>, status: IndexStatus, };

/**
 * A message as it is typed.
 */
export type Draft = { text: string, 
/**
 * The names that `attach_image` gave.
 */
images: Array<string>, };

/**
 * A reason to hold a draft back, unless the user insists.
 */
export type DraftProblem = { 
/**
 * The part of the draft that it concerns.
 */
text: string, message: string, };

/**
 * How long something took, in milliseconds.
 */
export type DurationSummary = { count: number, sum: number, max: number, };

/**
 * A change to the chunks that the UI shows for a streaming text.
 */
export type Edit = { "type": "splice", keep: number, chunks: Array<Html>, } | { "type": "extend", keep: number, html: Html, };

/**
 * An editor as the settings list it.
 */
export type EditorInfo = { name: string, 
/**
 * The program that must be installed first, the editor or tmux. `None` when it is ready.
 */
missing: string | null, };

/**
 * The client whose leaving stops some work.
 */
export type EndsWith = "window" | "run" | "nothing";

export type EngineUpdate = { "type": "workspaces", workspaces: Array<Workspace>, } | { "type": "backend", workspace: WorkspaceId, state: BackendState, } | { "type": "sessions", sessions: Array<Session>, } | { "type": "deleted", session: SessionId, } | { "type": "layout", layout: Layout, } | { "type": "shown", session: SessionId, view: ViewState, 
/**
 * Its pages leave out the steps of each fold that is not open.
 */
folds: boolean, } | { "type": "turnStatus", session: SessionId, status: TurnStatus | null, } | { "type": "queue", session: SessionId, queue: Queue, } | { "type": "schedulesChanged", workspace: WorkspaceId, } | { "type": "rateLimits", workspace: WorkspaceId, limits: Array<RateLimit>, } | { "type": "disk", session: SessionId, changes: DiskChanges, } | { "type": "checkout", host: HostId, root: string, status: BranchStatus | null, } | { "type": "attention", leftovers: Array<Leftover>, } | { "type": "terminals", terminals: Array<Terminal>, } | { "type": "operations", operations: Array<Operation>, } | { "type": "progress", work: Cancellable, line: string | null, } | { "type": "askpass", requests: Array<AskpassRequest>, } | { "type": "storeTrouble", message: string | null, 
/**
 * It is about work that quitting would lose.
 */
isUnsaved: boolean, } | { "type": "toast", message: string, } | { "type": "notify", notification: Notification, } | { "type": "unknown" };

export type Exploration = { verb: ExploreVerb, 
/**
 * The path, or the query and where it was sought.
 */
subject: string, };

export type ExploreVerb = "read" | "list" | "search";

/**
 * The forms that a session can be exported in.
 */
export type ExportFormat = "markdown" | "json";

/**
 * A code to branch on, and a sentence that says what to do.
 */
export type Failure = { code: FailureCode, message: string, };

export type FailureCode = "BAD_REQUEST" | "NOT_FOUND" | "SETTINGS" | "STORE" | "STORE_LOCKED" | "STORE_DAMAGED" | "BACKEND" | "SIGNED_OUT" | "THREAD_GONE" | "THREAD_HELD" | "ROOT_TOO_LARGE" | "OUT_OF_ROOT" | "SEARCH_TIMEOUT" | "UNSUPPORTED_EDITOR" | "EXEC_FAILED" | "TMUX_FAILED" | "CLIPBOARD_UNAVAILABLE" | "CANCELLED" | "OFFLINE" | "INTERNAL";

export type Field = { name: string, label: string, description: string | null, kind: FieldKind, required: boolean, 
/**
 * For `One` and `Many`.
 */
options: Array<Choice>, default: Array<string>, };

export type FieldKind = "text" | "number" | "integer" | "boolean" | "one" | "many";

/**
 * A file or folder that a reference may mean.
 */
export type FileMatch = { 
/**
 * With its symlinks resolved.
 */
absolutePath: string, 
/**
 * From the root, which is itself `.`. In an added folder it is the absolute path.
 */
relativePath: string, 
/**
 * Whether it was found without a search.
 */
isExactPath: boolean, 
/**
 * Lower is better: 0 for an exact path, else the distance from the command's folder.
 */
score: number, trace?: Trace, line: number | null, column: number | null, 
/**
 * The last line of a range.
 */
endLine: number | null, };

/**
 * The metrics, under the names that they are shown by.
 */
export type FileMetrics = { file_resolve_duration_ms: DurationSummary, file_resolve_errors_total: { [key in LinkErrorCode]?: number }, file_open_errors_total: { [key in LinkErrorCode]?: number }, };

/**
 * A place in a file, counted from 1.
 */
export type FilePosition = { line: number | null, column: number | null, 
/**
 * The last line of a range.
 */
endLine: number | null, };

/**
 * A path as some text wrote it, with its position.
 */
export type FileReference = { path: string, origin: ReferenceOrigin, 
/**
 * The heading that `README.md#usage` names, which only the file can turn into a line.
 */
anchor?: string, line: number | null, column: number | null, 
/**
 * The last line of a range.
 */
endLine: number | null, };

/**
 * A path that fits what was typed.
 */
export type FileSuggestion = { 
/**
 * From the root.
 */
path: string, 
/**
 * Only the children of a folder whose path was typed can be folders.
 */
isFolder: boolean, };

/**
 * The best paths first, and whether the index had every file to choose from.
 */
export type FileSuggestions = { files: Array<FileSuggestion>, status: IndexStatus, };

export type Finding = { 
/**
 * From 0, the most urgent, to 3.
 */
priority: number | null, title: string, 
/**
 * In a block, it is relative to the session's root where it lies inside.
 */
path: string, 
/**
 * From 1, and both included.
 */
startLine: number, endLine: number, };

/**
 * The occurrences in one session.
 */
export type Finds = { spots: Array<Spot>, 
/**
 * There are too many, and these are the latest.
 */
more: boolean, 
/**
 * While this is set, some may be missing: ask again.
 */
indexing: Indexing | null, };

/**
 * Where a turn's change to a file begins.
 */
export type FirstChange = { path: string, line: number | null, };

/**
 * The line that stands for a turn's steps. It covers the blocks from its own to `last`.
 */
export type Fold = { last: BlockId, 
/**
 * Those of them that stay in view, in order, such as a message that steered the turn.
 */
kept: Array<BlockId>, workedMs: number | null, steps: number, commands: number, failures: number, files: number, };

/**
 * A child of a folder.
 */
export type FolderEntry = { name: string, 
/**
 * From the root.
 */
path: string, 
/**
 * Also true for a symlink to a folder.
 */
isFolder: boolean, isIgnored: boolean, };

export type FolderTrust = "trusted" | "undecided" | "untrusted";

/**
 * The folders in a folder.
 */
export type Folders = { 
/**
 * Canonical.
 */
path: string, names: Array<string>, 
/**
 * It has more than are listed.
 */
isCut: boolean, };

/**
 * What the forge has for the current branch.
 */
export type ForgeView = { "type": "page", url: string, reason: string, } | { "type": "known", request: PullRequest | null, bases: Array<PullRequestBase>, };

/**
 * What a fork leaves behind.
 */
export type ForkPlan = { lastKept: BlockId, 
/**
 * The message that it is before, as it was typed.
 */
message: Draft | null, 
/**
 * How many of the turns after `last_kept` changed files.
 */
changingTurns: number, };

/**
 * Where a fork leaves its origin.
 */
export type ForkPoint = { "type": "end" } | { "type": "after", block: BlockId, } | { "type": "before", block: BlockId, } | { "type": "beforeLastMessage" };

export type ForwardedPort = { host: HostId, port: number, localPort: number, };

/**
 * Updates to apply together, in order. The first frame holds the settings, workspaces and tabs.
 * The transcript and the other sessions follow once that is acknowledged.
 */
export type Frame = { 
/**
 * When set, call `acknowledge` once the frame is applied. Until then, later changes merge.
 */
acknowledge: boolean, updates: Array<Update>, };

/**
 * What is checked out.
 */
export type GitHead = { 
/**
 * Absent while `HEAD` is detached.
 */
branch: string | null, commit: string, };

/**
 * An objective that Codex starts turn after turn for, while it is active.
 */
export type Goal = { objective: string, status: GoalStatus, tokensUsed?: number, tokenBudget?: number, };

export type GoalStatus = "active" | "paused" | "blocked" | "usageLimited" | "budgetLimited" | "complete";

export type GonePart = "line" | "file" | "root";

/**
 * A repository's `HEAD` at the two ends of a span.
 */
export type HeadMove = { 
/**
 * Within the root. Empty for the root's own, or the one around it.
 */
repository: string, from: GitHead, to: GitHead, };

/**
 * Why a session can be read, but cannot go on.
 */
export type Hindrance = "threadHeld" | "threadGone" | "rootGone";

export type Hook = { 
/**
 * As the user's configuration spells it, such as "PreToolUse".
 */
event: string, 
/**
 * The status message that the user gave it.
 */
label: string | null, 
/**
 * The file that defines it.
 */
source: string | null, status: HookStatus, 
/**
 * Its warnings, errors and reasons, without the context that it gave the model.
 */
output: string | null, };

export type HookList = { hooks: Array<ListedHook>, 
/**
 * What Codex could not load, or leaves out.
 */
problems: Array<string>, };

export type HookStatus = "running" | "completed" | "failed" | "blocked" | "stopped";

export type HookTrust = "managed" | "trusted" | "untrusted" | "modified";

/**
 * A remote host that has a workspace in the window.
 */
export type Host = { id: HostId, 
/**
 * `[USER@]HOST[:PORT]`.
 */
name: string, state: HostState, unsent: Array<Unsent>, };

/**
 * A machine that runs an engine, as one window numbers them. In a command it says where that
 * goes, and in what an engine sends it becomes that engine's host.
 */
export type HostId = number;

export type HostState = { "type": "connecting" } | { "type": "online", release: string, } | { "type": "offline", reason: string, } | { "type": "refused", failure: Failure, };

/**
 * Markup that was made in this process, with all outside text escaped. It is all that the page
 * parses as HTML. It cannot be deserialised, so no engine can send any.
 */
export type Html = string & { readonly isEscaped: true };

/**
 * Who wrote a hunk.
 */
export type HunkOrigins = { hunk: DiffHunk, 
/**
 * Each once. Nothing stands for lines that came before or between the turns.
 */
turns: Array<LineOrigin | null>, };

/**
 * A changed image, for each side that has it.
 */
export type ImageSides = { before: ImageUrl | null, after: ImageUrl | null, };

/**
 * An image that is all in its address, so that showing it loads nothing. No other address decodes.
 */
export type ImageUrl = string;

export type Import = { "type": "reading" } | { "type": "failed", message: string, };

/**
 * A file that would change.
 */
export type IncomingFile = { path: string, isNew: boolean, isDeleted: boolean, added: number, removed: number, };

/**
 * How far the index can be trusted.
 */
export type IndexStatus = { 
/**
 * Whether the first walk is done.
 */
isReady: boolean, entries: number, 
/**
 * A sentence for the user when the index is full, or cannot follow the disk as it changes.
 */
warning: string | null, };

/**
 * How far an index that is behind has come.
 */
export type Indexing = { sessionsDone: number, sessions: number, blocksDone: number, };

export type InstructionFile = { path: string, layer: ConfigLayer, bytes: number, 
/**
 * How many of them reach the model.
 */
kept: number, };

export type Instructions = { 
/**
 * In the order that the model gets them.
 */
files: Array<InstructionFile>, 
/**
 * The bytes that the project's files share.
 */
limit: number, limitSource: ConfigSource, 
/**
 * What the configuration's `developer_instructions` adds.
 */
developer: [string, ConfigSource] | null, 
/**
 * The session's thread was loaded before the files last changed, and has them as they were.
 */
isOutdated: boolean, };

export type LastCommit = { id: string, parents: Array<string>, message: string, 
/**
 * A remote branch that has it, such as `origin/main`.
 */
pushedTo: string | null, };

export type Layout = { tabs: Array<SessionId>, active: SessionId | null, 
/**
 * Where a new session goes.
 */
workspace: WorkspaceId | null, 
/**
 * The tabs that can be reopened, the latest last.
 */
hidden: Array<SessionId>, };

/**
 * A command that runs on after its turn, one that the user ran, or a sub-agent at work.
 */
export type Leftover = { at: BlockRef, kind: LeftoverKind, 
/**
 * The start of the command's line, or of the sub-agent's task.
 */
label: string, 
/**
 * When it was first listed.
 */
since: number, };

/**
 * What a leftover is, and so how it is stopped.
 */
export type LeftoverKind = "command" | "userCommand" | "agent";

/**
 * The work that only a worktree has, in its submodules too.
 */
export type Leftovers = { uncommitted: Array<string>, 
/**
 * Those of them whose changes the workspace lacks.
 */
unlanded: Array<string>, 
/**
 * A folder that is ignored whole is named once, with a closing slash.
 */
ignored: Array<string>, 
/**
 * Commits that only its branch has, each as its id and subject. The branch is then kept.
 */
unmerged: Array<string>, 
/**
 * Commits that are on no branch at all.
 */
detached: Array<string>, 
/**
 * Commits of a submodule that neither its remote nor the workspace has, each after its path.
 */
inSubmodules: Array<string>, };

/**
 * The user has asked a session to go on when its usage limit resets.
 */
export type LimitWait = { 
/**
 * The block that told of the limit.
 */
error: BlockId, until: number, };

/**
 * A comment that has not been sent.
 */
export type LineComment = { id: number, lines: CommentedLines, text: string, };

/**
 * The turn that made a change.
 */
export type LineOrigin = { 
/**
 * Its closing block, which a running turn lacks.
 */
block: BlockId | null, authorship: Authorship, };

/**
 * Where a run of text stands, which decides what may be a reference in it.
 */
export type LinkContext = "prose" | "code" | "output" | "target";

/**
 * A failure to resolve or open a file.
 */
export type LinkError = { code: LinkErrorCode, 
/**
 * A few words, the same for every error of a code.
 */
message: string, 
/**
 * The cause and what to do about it, for a failure to open.
 */
remedy?: string, 
/**
 * Where a file outside the root lies, so that its path can be copied.
 */
path?: string, };

/**
 * What went wrong, for a program to branch on.
 */
export type LinkErrorCode = "BAD_REQUEST" | "NOT_FOUND" | "OUT_OF_ROOT" | "SEARCH_TIMEOUT" | "UNSUPPORTED_EDITOR" | "EXEC_FAILED" | "TMUX_FAILED" | "CLIPBOARD_UNAVAILABLE";

/**
 * Part of a run. The pieces' texts, joined, are the run's text.
 */
export type LinkPiece = { "type": "text", text: string, } | { "type": "link", text: string, reference: FileReference, state: LinkState, };

/**
 * What a link leads to.
 */
export type LinkState = "found" | "outside" | "missing";

/**
 * An open list of changed files.
 */
export type ListId = number;

export type ListedBranch = { name: string, kind: SwitchKind, 
/**
 * Of its last commit.
 */
subject: string, 
/**
 * Here or in another worktree.
 */
isCheckedOut: boolean, };

/**
 * A finding, apart from the transcript. `body` is Markdown.
 */
export type ListedFinding = { block: BlockId, finding: Finding, body: string, };

export type ListedHook = { key: string, 
/**
 * Of its definition, which is what the user trusts.
 */
hash: string, event: string, matcher: string | null, 
/**
 * Its whole command, or the tool that it calls.
 */
command: string, source: ConfigSource, trust: HookTrust, enabled: boolean, 
/**
 * Since this Codex was started.
 */
lastRun: Hook | null, };

export type ListedPlugin = { id: string, name: string, description: string | null, enabled: boolean, locked: string | null, };

export type ListedSchedule = { schedule: Schedule, 
/**
 * Its workspace's.
 */
folder: string, 
/**
 * Nothing while it is paused.
 */
next: number | null, 
/**
 * Until its run has been cleaned up after.
 */
isRunning: boolean, };

export type ListedSkill = { name: string, description: string, path: string, layer: ConfigLayer, 
/**
 * The symlink through which Codex finds it.
 */
link: string | null, enabled: boolean, 
/**
 * Why Codex cannot load it.
 */
problem: string | null, };

/**
 * A thread that has no session yet.
 */
export type ListedThread = { id: string, title: string | null, updatedAt: number, };

/**
 * Newest first. A thread can come again on a later page.
 */
export type ListedThreads = { threads: Array<ListedThread>, 
/**
 * The cursor of the next page.
 */
next: string | null, };

/**
 * A worktree that is on disk.
 */
export type ListedWorktree = { workspace: WorkspaceId, worktree: Worktree, 
/**
 * The open ones first. None is left if they were deleted and the worktree was kept.
 */
sessions: Array<SessionId>, };

export type McpForm = { name: string, 
/**
 * A command line or a URL. The secrets of a saved one are masked, and stay as they are.
 */
target: string, 
/**
 * Where a command starts. Empty for the session's folder.
 */
folder: string, 
/**
 * A command's environment, or a URL's headers.
 */
variables: Array<McpVariable>, 
/**
 * Of the settings that it was filled from. A new server has none.
 */
version: string | null, };

/**
 * It holds no secret.
 */
export type McpServer = { form: McpForm, enabled: boolean, source: ConfigSource, 
/**
 * Why it cannot be changed here.
 */
locked: string | null, };

export type McpState = "connected" | "signedIn" | "needsSignIn" | "starting" | "failed" | "off";

export type McpStatus = { name: string, state: McpState, tools: Array<McpTool>, error: string | null, 
/**
 * What a command that fails prints as it starts.
 */
stderr: string | null, 
/**
 * The plugin that brings it.
 */
plugin: string | null, };

export type McpTool = { name: string, description: string, };

export type McpVariable = { name: string, 
/**
 * Nothing stands for the saved value, which is never given out.
 */
value: string | null, };

/**
 * A model of OpenAI's catalog. Those of a custom provider are not listed.
 */
export type Model = { 
/**
 * What `Choices::model` takes.
 */
id: string, name: string, description: string, 
/**
 * What `Choices::effort` takes, from least to most.
 */
efforts: Array<string>, defaultEffort: string | null, };

export type NewSkill = { name: string, description: string, instructions: string, 
/**
 * Otherwise it is the user's, in every project.
 */
inProject: boolean, };

export type Notice = { "type": "thread", facts: ThreadFacts, } | { "type": "warning", text: string, } | { "type": "untrusted" } | { "type": "compaction" } | { "type": "reviewStarted", subject: string, } | { "type": "reviewEnded" } | { "type": "imageViewed", path: string, } | { "type": "interrupted" } | { "type": "continuedElsewhere" } | { "type": "newThread" } | { "type": "worktreeRemoved" } | { "type": "forked", from: SessionId, } | { "type": "applied", files: number, } | { "type": "transferred", summary: TransferSummary, undone: boolean, };

/**
 * It holds no text of the agent's, since a locked screen may show it.
 */
export type Notification = { 
/**
 * What a click on it shows.
 */
session: SessionId, title: string, body: string, };

/**
 * Lectern's own writing in a root, which cannot be stopped half-way.
 */
export type Operation = { session: SessionId, kind: OperationKind, };

export type OperationKind = "switch" | "pull" | "undo" | "redo" | "apply" | "update" | "removeWorktree";

/**
 * A message on its way to Codex.
 */
export type Outgoing = { text: string, 
/**
 * What the user typed, where that differs.
 */
typed: string | null, images: Array<string>, 
/**
 * Done instead of sending the text.
 */
task: CodexTask | null, };

/**
 * Files that a worktree has changed, and that have changed elsewhere too.
 */
export type Overlap = { 
/**
 * The other worktree's. Nothing for the workspace.
 */
folder: string | null, 
/**
 * The first of `count`.
 */
files: Array<string>, count: number, 
/**
 * The two cannot be merged by git alone.
 */
conflicts: boolean, };

export type Page = { parent: BlockId | null, 
/**
 * `before` and `after` extend the rows that the window has; the others replace them.
 */
span: PageSpan, rows: Array<Row>, 
/**
 * Each speaks only for an end that this page sets.
 */
hasOlder: boolean, hasNewer: boolean, };

export type PageSpan = { "type": "end" } | { "type": "before", id: BlockId, } | { "type": "after", id: BlockId, } | { "type": "around", id: BlockId, };

export type PartChoice = { key: string, lines: Array<[number, number]>, };

export type PartKind = { "type": "whole" } | { "type": "rename" } | { "type": "mode" } | { "type": "lines" } & DiffHunk;

export type PatchKind = "add" | "update" | "delete";

export type PatchedFile = { 
/**
 * Relative to the session's root, where it lies inside.
 */
path: string, movedTo: string | null, kind: PatchKind, added: number, removed: number, };

export type Plan = { explanation: string | null, steps: Array<PlanStep>, };

export type PlanStep = { text: string, status: StepStatus, };

/**
 * What there is to show at a path.
 */
export type Preview = { "type": "text", 
/**
 * The lines around the target, not yet coloured, so that the first screen waits for nothing.
 */
screen: PreviewLines, 
/**
 * The position asked for, moved to the last line if it lay past the end.
 */
target: FilePosition, isMarkdown: boolean, } | { "type": "image", dataUrl: ImageUrl, bytes: number, } | { "type": "folder", entries: Array<FolderEntry>, } | { "type": "binary", bytes: number, } | { "type": "tooLarge", bytes: number, limit: number, } | { "type": "special" } | { "type": "deleted" };

/**
 * One line, without its ending.
 */
export type PreviewLine = { number: number, tokens: Array<PreviewToken>, 
/**
 * The line is very long, and this is only its start.
 */
isCut: boolean, };

/**
 * Some lines of a file.
 */
export type PreviewLines = { lines: Array<PreviewLine>, 
/**
 * Of the whole file; at least 1.
 */
lineCount: number, 
/**
 * Changes with the file, so that lines of two versions are never shown together.
 */
version: string, 
/**
 * The colours are missing or a guess. Each further call gets closer to the right ones.
 */
isProvisional: boolean, };

/**
 * Where a query occurs.
 */
export type PreviewMatches = { 
/**
 * The line of each match, in order: a line with two is there twice.
 */
lines: Array<number>, 
/**
 * There are more than are listed.
 */
isCut: boolean, };

/**
 * What to preview. The path is absolute or from the session's root, and must lie inside it.
 */
export type PreviewPath = string | { path: string, copy: string, };

/**
 * A few lines around a position, for a tooltip.
 */
export type PreviewSnippet = { lines: Array<PreviewLine>, 
/**
 * The position asked for, moved to the last line if it lay past the end.
 */
target: FilePosition, };

/**
 * Text of one colour.
 */
export type PreviewToken = { text: string, colour: Colour | null, 
/**
 * Which of the line's matches of the query this is part of, counted from 0.
 */
matchIndex: number | null, };

/**
 * A file, and what there is to show of it.
 */
export type PreviewedFile = { absolutePath: string, 
/**
 * From the root, with symlinks resolved, as changes on disk name it.
 */
relativePath: string, content: Preview, };

/**
 * A prompt, as lists show it.
 */
export type PromptInfo = { name: string, source: PromptSource, description: string | null, argumentHint: string | null, 
/**
 * Why it cannot be run.
 */
problem: string | null, };

/**
 * Where a prompt comes from. For one name, the first wins.
 */
export type PromptSource = "user" | "project" | "built-in";

export type PullOutcome = { "type": "pulled", commits: number, } | { "type": "rewritten", dropped: number, 
/**
 * The commit that the branch was at, which has them.
 */
former: string, } | { "type": "diverged", ahead: number, behind: number, } | { "type": "conflicts", files: Array<string>, merging: boolean, } | { "type": "rebaseAborted", files: Array<string>, };

export type PullRequest = { number: number, title: string, url: string, state: PullRequestState, base: PullRequestBase, 
/**
 * The one that its checks are for.
 */
commit: string, 
/**
 * Nothing if they could not be read.
 */
checks: Array<PullRequestCheck> | null, };

export type PullRequestBase = { 
/**
 * Such as "owner/name".
 */
repository: string, branch: string, };

export type PullRequestCheck = { name: string, state: PullRequestCheckState, url: string | null, };

/**
 * The most pressing comes first.
 */
export type PullRequestCheckState = "failed" | "pending" | "unknown" | "passed" | "skipped";

export type PullRequestState = "open" | "draft" | "merged" | "closed" | "unknown";

export type PullRequestText = { title: string, body: string, };

export type PullRequestThread = { 
/**
 * From the top of the repository. Nothing for a review's own text.
 */
path: string | null, 
/**
 * Nothing if that line has changed since.
 */
line: number | null, 
/**
 * Each as its author and its text.
 */
comments: Array<[string, string]>, };

export type PullStrategy = "merge" | "rebase";

export type Push = { branch: string, commit: string, to: RemoteBranch, };

export type PushPlan = { push: Push, remotes: Array<string>, 
/**
 * Where the remote's branch was when we last heard. Nothing if the push makes it.
 */
remoteCommit: string | null, outgoing: CommitList, 
/**
 * Those that only the remote's branch has, which a forced push would remove from it.
 */
incoming: CommitList, };

export type Question = { id: string, header: string | null, text: string, options: Array<Choice>, 
/**
 * Takes an answer in the user's own words.
 */
open: boolean, secret: boolean, };

/**
 * Messages that wait for the running turn to end.
 */
export type Queue = { messages: Array<Queued>, 
/**
 * After a stop, a failure or a restart, nothing goes until `resume_queue`.
 */
paused: boolean, };

export type Queued = { id: number, message: Outgoing, 
/**
 * While it is on its way into the running turn, the id that Codex will echo.
 */
steering: string | null, };

export type RateLimit = { 
/**
 * Tells an account's limits apart.
 */
id: string, 
/**
 * What it limits, unless that is the use of Codex in general.
 */
name: string | null, usedPercent: number, windowMinutes: number | null, 
/**
 * Seconds since the Unix epoch.
 */
resetsAt: number | null, };

/**
 * What kind of text wrote a reference, which changes how its path is read.
 */
export type ReferenceOrigin = "text" | "link" | "diff";

/**
 * The button that an error offers.
 */
export type Remedy = "retry" | "restart" | "newThread";

export type RemoteBranch = { remote: string, branch: string, };

export type Request = { "type": "command", item: string, 
/**
 * Older versions leave these two to the item.
 */
line: string | null, cwd: string | null, reason: string | null, 
/**
 * The command prefix that `Answer::Always` allows from then on.
 */
rule: Array<string> | null, 
/**
 * It asks to type into the command `item`, which is running already.
 */
input: boolean, 
/**
 * It asks to let a command connect to this host.
 */
host: string | null, 
/**
 * The answers that Codex offers, where it says. `Answer::Decline` works in any case.
 */
offers: Array<Answer> | null, } | { "type": "fileChange", item: string, reason: string | null, } | { "type": "permissions", reason: string | null, grants: Array<string>, } | { "type": "questions", questions: Array<Question>, } | { "type": "form", server: string, message: string, detail: string | null, url: string | null, fields: Array<Field>, 
/**
 * The answers that Codex offers besides a yes and a no.
 */
offers: Array<Answer>, };

/**
 * The answer for one reference.
 */
export type Resolution = { "status": "ok", matches: Array<FileMatch>, warnings: Array<ResolveWarning>, } | { "status": "error", error: LinkError, };

/**
 * Something to know about a resolution that succeeded.
 */
export type ResolveWarning = "multiple_matches";

/**
 * What a review looks at.
 */
export type ReviewTarget = { "type": "uncommittedChanges" } | { "type": "baseBranch", branch: string, } | { "type": "commit", sha: string, } | { "type": "custom", instructions: string, };

export type Row = { block: Block, 
/**
 * Changes to the block's HTML chunks: its markdown, or one chunk for each of the last lines
 * of a command's output. In a page they start from nothing.
 */
edits: Array<Edit>, };

export type Rule = { kind: RuleKind, 
/**
 * The beginning of a command line, an address, or the code of a computed rule.
 */
subject: string, decision: RuleDecision | null, justification: string | null, line: number, 
/**
 * As the file has it.
 */
text: string, };

/**
 * What the rules say of one command.
 */
export type RuleCheck = { command: string, 
/**
 * Nothing if no rule matches.
 */
decision: RuleDecision | null, 
/**
 * The words that the deciding rule matches.
 */
matched: string | null, justification: string | null, };

export type RuleDecision = "allow" | "ask" | "deny";

export type RuleFile = { path: string, layer: ConfigLayer, rules: Array<Rule>, 
/**
 * Why its rules are not in force.
 */
ignored: string | null, 
/**
 * Why they cannot be revoked here.
 */
locked: string | null, };

export type RuleKind = "command" | "network" | "computed";

export type Rules = { files: Array<RuleFile>, tools: Array<ToolApproval>, 
/**
 * Why Codex cannot load the files.
 */
problem: string | null, };

export type RunOutcome = "running" | "completed" | "checkFailed" | "failed" | "overBudget" | "stopped" | "interrupted" | "missed" | "skipped";

export type RunTrigger = "timetable" | "makeUp" | "manual";

/**
 * One thing that a session has going.
 */
export type RunningWork = { session: SessionId, kind: WorkKind, 
/**
 * A command's line, a sub-agent's task, or else a few words on what is being done.
 */
label: string, endsWith: EndsWith, };

export type Schedule = { id: ScheduleId, workspace: WorkspaceId, plan: SchedulePlan, paused: boolean, 
/**
 * Why it paused itself.
 */
pauseReason: string | null, 
/**
 * Oldest first.
 */
runs: Array<ScheduledRun>, 
/**
 * A missed run has yet to be made up.
 */
owesRun: boolean, };

export type ScheduleId = number;

/**
 * What the user has asked for.
 */
export type SchedulePlan = { 
/**
 * An empty one is taken from the prompt.
 */
name: string, prompt: string, 
/**
 * Five fields, or a name such as `@daily`.
 */
cron: string, 
/**
 * Its IANA name.
 */
zone: string, 
/**
 * One run makes up for any number of missed ones.
 */
makeUp: boolean, 
/**
 * Each run gets a new worktree. Otherwise it works in the workspace's folder.
 */
worktree: boolean, 
/**
 * The branch that a worktree starts from, if not the one that the workspace is then on.
 */
base: string | null, model: string | null, effort: string | null, 
/**
 * A permission profile's id. Without one, a run has Codex's usual access, short of full.
 */
access: string | null, 
/**
 * The denied paths that the user agreed to open by choosing this access.
 */
lifts: Array<string>, check: Check | null, 
/**
 * A run that takes longer, or uses more tokens, is stopped.
 */
budgetSeconds: number, budgetTokens: number | null, };

/**
 * An entry of a schedule's history: a run, or times at which there was none.
 */
export type ScheduledRun = { 
/**
 * When it was due, or asked for.
 */
at: number, 
/**
 * How many times in a row it stands for, if they were missed or skipped.
 */
count: number, trigger: RunTrigger, outcome: RunOutcome, 
/**
 * What went wrong, unless it was the turn or the check, which the session shows.
 */
reason: string | null, session: SessionId | null, 
/**
 * It changed files, or made commits.
 */
changed: boolean, workedMs: number, tokens: number, };

/**
 * The block at the top of the view, and how many of its pixels lie above.
 */
export type ScrollPosition = { block: BlockId, offset: number, };

/**
 * Each field that is set narrows a search.
 */
export type SearchFilter = { workspace: WorkspaceId | null, session: SessionId | null, kind: SearchKind | null, };

/**
 * One session's hits, latest first.
 */
export type SearchGroup = { session: SessionId, 
/**
 * Set if the title is a hit.
 */
title: Array<string> | null, hits: Array<SearchHit>, 
/**
 * Filtering by this session would give more.
 */
more: boolean, };

/**
 * A block's first occurrence.
 */
export type SearchHit = { kind: SearchKind, spot: Spot, snippet: Array<string>, };

/**
 * What a piece of text is.
 */
export type SearchKind = "title" | "message" | "reasoning" | "command" | "output" | "change" | "other";

/**
 * The hits in all sessions.
 */
export type SearchResults = { groups: Array<SearchGroup>, 
/**
 * A higher limit would give more.
 */
more: boolean, 
/**
 * While this is set, some may be missing: ask again.
 */
indexing: Indexing | null, };

/**
 * A message of the transcript, as it was typed.
 */
export type SentMessage = { block: BlockId, text: string, };

/**
 * What the tree, the tabs and the status line show. Every session's is in memory.
 */
export type Session = { id: SessionId, workspace: WorkspaceId, 
/**
 * Absent until the first message, or a rename.
 */
title: string | null, 
/**
 * Codex's id for the conversation.
 */
thread: string | null, hindrance: Hindrance | null, 
/**
 * Until the history of a thread from another program has first been read.
 */
importing: Import | null, 
/**
 * Its root, where that is not the workspace's folder.
 */
worktree: Worktree | null, attempt?: Attempt, 
/**
 * The worktree's set-up command is running.
 */
settingUp: boolean, 
/**
 * Its last run has not succeeded: it runs, was cut short, or failed.
 */
setupUnfinished: boolean, 
/**
 * The schedule that it is a run of, until the user goes on with it.
 */
schedule?: ScheduleId, pinned: boolean, closed: boolean, activity: Activity, unread: boolean, 
/**
 * Times are in milliseconds since the Unix epoch.
 */
updatedAt: number, 
/**
 * Set exactly while a turn runs.
 */
turnStartedAt: number | null, 
/**
 * How long the last turn took.
 */
workedMs: number | null, usage: Usage | null, 
/**
 * What is left of its turns' changes. Absent until it has made any.
 */
changed: ChangeSize | null, 
/**
 * Its thread's, as Codex last told it.
 */
goal: Goal | null, limitWait?: LimitWait, check?: Check, verdict?: CheckVerdict, 
/**
 * From 1, while its turn or its check waits for the limit on what runs at once.
 */
placeInLine?: number, 
/**
 * Sent with every message.
 */
choices: Choices, 
/**
 * What Codex last said that the thread uses.
 */
setup: Setup | null, };

/**
 * One change to a session's choices.
 */
export type SessionChoice = { "type": "model", name: string, } | { "type": "effort", name: string, } | { "type": "access", id: string, lifts: Array<string>, } | { "type": "plan", on: boolean, };

export type SessionId = number;

/**
 * Why an attempt did not get to the end of its last turn.
 */
export type Setback = { "type": "failed", message: string, } | { "type": "stopped" };

/**
 * Something to correct in the file.
 */
export type SettingMistake = { line: number | null, message: string, 
/**
 * The file is not written until it is corrected. An unknown key is only reported.
 */
blocks: boolean, };

/**
 * The value of any setting.
 */
export type SettingValue = boolean | number | string | Array<string> | Record<string, string>;

/**
 * The settings, under their names in the file. Their comments are the manual's table of them.
 */
export type Settings = { 
/**
 * `"light"`, `"dark"`, or `"system"` to follow the desktop.
 */
theme: Theme, 
/**
 * The size of messages, from 10 to 24 pixels. Code, output, diffs and previews follow it. Zoom
 * (Ctrl+=, Ctrl+-) scales the whole window.
 */
font_size: number, 
/**
 * Whether a finished turn of more than five steps
 * [folds them under one line](transcript.md#folding).
 */
fold_turns: boolean, 
/**
 * Whether a session that [needs you](attention.md) raises a desktop notification.
 */
notifications: boolean, 
/**
 * Whether Codex [names each session](sessions.md#titles) after its first turn.
 */
suggest_titles: boolean, 
/**
 * Your own [shortcuts](keys.md#changing-keys), by the id of an action, and what Enter does. An
 * empty one means none.
 */
keys: Record<string, string>, 
/**
 * How many turns and checks [run at once](checks.md#the-limit-on-what-runs-at-once) on this
 * machine. The rest wait in line. 0 is no limit.
 */
max_running: number, 
/**
 * How long a [check](checks.md) may take. 0 is no limit.
 */
check_timeout_seconds: number, 
/**
 * The [editor](#editors) that opens files.
 */
file_open_editor: string, 
/**
 * Where in tmux a terminal editor opens: in a new `"pane"`, or a new `"window"`.
 */
file_open_terminal_mode: TerminalMode, 
/**
 * The command that the editor `custom` runs.
 */
file_open_custom_command: string, 
/**
 * A command that opens [files on a remote host](host-and-desktop.md#editors), in place of the
 * editor.
 */
file_open_remote_command: string, 
/**
 * The program that reaches a [remote host](ssh.md). A change applies to the next connection.
 */
ssh_command: string, 
/**
 * Arguments for `ssh_command`, which come before Lectern's own.
 */
ssh_args: Array<string>, 
/**
 * The Codex that is started in each workspace. A change applies the next time that it starts.
 */
backend_command: string, 
/**
 * The arguments of `backend_command`.
 */
backend_args: Array<string>, 
/**
 * How long a workspace's Codex lives on unused. The next message restarts it.
 */
backend_idle_seconds: number, };

/**
 * The state of the settings file.
 */
export type SettingsReport = { path: string, 
/**
 * Absent while the file cannot be parsed.
 */
settings: Settings | null, mistakes: Array<SettingMistake>, };

/**
 * What Codex really uses for a thread.
 */
export type Setup = { model: string, effort: string | null, access: Access, 
/**
 * The permission profile that gives the access, if it is one of the user's.
 */
profile: string | null, };

/**
 * Text that the window shows, and the block that it is from.
 */
export type ShownRun = { at?: BlockRef, 
/**
 * Without escape codes or markup.
 */
text: string, context: LinkContext, 
/**
 * The folder of the command or document that the text is from, absolute or from the root.
 */
cwd?: string, };

export type SkillList = { skills: Array<ListedSkill>, plugins: Array<ListedPlugin>, pluginProblems: Array<string>, 
/**
 * Why no skill can be turned off.
 */
locked: string | null, };

/**
 * One occurrence, told so that the window can find it in what it renders.
 */
export type Spot = { 
/**
 * The agent blocks that it nests under, outermost first, then its own block.
 */
path: Array<BlockId>, part: BlockPart, 
/**
 * From 0, in a part that shows by the line.
 */
line: number | null, 
/**
 * How many occurrences come before it in its line, or else in its part.
 */
nth: number, };

export type SshAsks = { "type": "prompt", prompt: AskpassPrompt, } | { "type": "install", isUpdate: boolean, };

/**
 * A connection waits for its answer.
 */
export type SshQuestion = { id: number, host: string, asks: SshAsks, };

export type Standing = { 
/**
 * The worktree's.
 */
folder: string, 
/**
 * How many files have changes that the workspace lacks.
 */
unlanded: number, 
/**
 * It has landed, and has done nothing since.
 */
isLanded: boolean, 
/**
 * The workspace has work that it lacks.
 */
isBehind: boolean, 
/**
 * How many files the last update left in conflict that still are.
 */
unsettled: number, 
/**
 * The transfer that an undo would take back.
 */
last: TransferSummary | null, overlaps: Array<Overlap>, };

export type StepStatus = "pending" | "inProgress" | "completed";

/**
 * `text`, or a prompt's command, replaces the token.
 */
export type Suggestion = { "type": "prompt", prompt: PromptInfo, } | { "type": "selection", text: string, reference: string | null, } | { "type": "file", text: string, file: FileSuggestion, } | { "type": "skill", text: string, description: string, };

/**
 * The ways to finish one word. The window adds its own commands.
 */
export type Suggestions = { token: CaretToken, items: Array<Suggestion>, 
/**
 * Why the list may be incomplete.
 */
warning: string | null, };

export type SwitchKind = "local" | "remote" | "new";

export type Terminal = { id: TerminalId, session: SessionId, name: string, 
/**
 * The line of the action that it runs. Without one, it runs the login shell.
 */
line: string | null, state: TerminalState, };

/**
 * Never stored: a terminal ends with its engine.
 */
export type TerminalId = number;

/**
 * Where in tmux a terminal editor opens.
 */
export type TerminalMode = "pane" | "window";

export type TerminalOutput = { "type": "text", text: string, next: number, } | { "type": "missed" } | { "type": "ended" };

/**
 * What a terminal runs besides its shell.
 */
export type TerminalProgram = { session: SessionId, terminal: TerminalId, label: string, };

/**
 * What a terminal printed earlier. Its queries have had their answer, and must get no other.
 */
export type TerminalReplay = { 
/**
 * Each text comes with the size that it was printed for.
 */
parts: Array<[TerminalSize, string]>, 
/**
 * Where to read on from.
 */
next: number, };

export type TerminalSize = { columns: number, rows: number, };

export type TerminalState = { "type": "running" } | { "type": "exited", code: number, } | { "type": "stopped" };

export type Theme = "system" | "light" | "dark";

export type ThreadFacts = { cwd: string, cliVersion: string, 
/**
 * Without credentials.
 */
gitOrigin: string | null, };

/**
 * An MCP server's tool that runs without asking.
 */
export type ToolApproval = { 
/**
 * Of its setting in the configuration.
 */
key: Array<string>, server: string, 
/**
 * Nothing stands for all of the server's.
 */
tool: string | null, source: ConfigSource, locked: string | null, };

/**
 * How a match differs from what its reference said.
 */
export type Trace = { "type": "moved", line: number | null, path: string | null, } | { "type": "gone", what: GonePart, copy: string, };

/**
 * A way in which work goes between a worktree and its workspace.
 */
export type Transfer = "loose" | "oneCommit" | "commits" | "update" | "undo";

/**
 * What a transfer did.
 */
export type TransferSummary = { transfer: Transfer, files: number, conflicts: number, 
/**
 * The branch that moved, and by how many commits.
 */
branch: string | null, commits: number, };

/**
 * The block that closes a turn.
 */
export type TurnChanges = { 
/**
 * The start of the turn's message.
 */
title: string | null, 
/**
 * The first of `count`.
 */
files: Array<ChangedFile>, count: number, added: number, removed: number, 
/**
 * Another session was running in the root.
 */
shared: boolean, 
/**
 * Lectern ended during the turn, so this reaches to its next launch.
 */
late: boolean, 
/**
 * There is no snapshot: this is Codex's own diff, which knows only its patches.
 */
patchesOnly: boolean, checkout: Checkout | null, 
/**
 * The added folder that these files are in, if not the root. Their paths are then absolute.
 */
folder?: string, };

/**
 * Where a running turn has got to.
 */
export type TurnStatus = { plan: Plan | null, 
/**
 * Such as "Running cargo test".
 */
action: string, };

/**
 * Work of git's that has stopped half-way.
 */
export type Underway = "merge" | "cherryPick" | "revert" | "rebase";

/**
 * What an undo does to a file.
 */
export type UndoAction = "restore" | "remove" | "revert" | "merge";

/**
 * A file that an undo can change. A move is two of these.
 */
export type UndoFile = { path: string, action: UndoAction, authorship: Authorship, risk: UndoRisk | null, 
/**
 * Whether it starts selected.
 */
selected: boolean, };

/**
 * The preview of an undo.
 */
export type UndoId = number;

/**
 * Why undo leaves a file alone.
 */
export type UndoObstacle = "ignored" | "tooLarge" | "unreadable" | "movedIn" | "conflict" | "changedAfterPreview" | "failed" | "denied";

/**
 * What `confirm_undo` will do.
 */
export type UndoPreview = { id: UndoId, isRedo: boolean, files: Array<UndoFile>, untouched: Array<UntouchedFile>, 
/**
 * The files that are not there, and cannot be brought back.
 */
gone: Array<UntouchedFile>, 
/**
 * What the files whose risk is `onlyCopy` may hold.
 */
lost: Array<string>, 
/**
 * Where `HEAD` moved in these turns. It stays there, with what git checked out.
 */
headMoves: Array<HeadMove>, 
/**
 * Commands that still run in the root, and may write again.
 */
liveCommands: Array<string>, 
/**
 * A hunk as its diff shows it, with some context, and without the last `more_lines`.
 */
lines: Array<DiffLine>, moreLines: number, };

/**
 * The block that records an undo or a redo.
 */
export type UndoReport = { isRedo: boolean, 
/**
 * Lectern ended in the middle, so only some of the files may have changed.
 */
cut: boolean, 
/**
 * The first of `count`.
 */
files: Array<string>, count: number, 
/**
 * The first of `untouched_count`.
 */
untouched: Array<UntouchedFile>, untouchedCount: number, 
/**
 * The first of `gone_count` files that are not there, and did not come back.
 */
gone: Array<UntouchedFile>, goneCount: number, 
/**
 * The added folder that these files are in, if not the root. Their paths are then absolute.
 */
folder?: string, };

/**
 * Why a file starts deselected.
 */
export type UndoRisk = "onlyCopy" | "stash" | "repository" | "checkout" | "ignored";

/**
 * What to take back.
 */
export type UndoTarget = { "type": "block", block: BlockId, } | { "type": "turnsAfter", block: BlockId, } | { "type": "listed", list: ListId, path: string, hunk: DiffHunk | null, redo: boolean, } | { "type": "rest", block: BlockId, };

/**
 * A file whose change has been taken back, wholly or in part, by whatever means.
 */
export type UndoneFile = { path: string, whole: boolean, 
/**
 * Unless it is whole.
 */
hunks: Array<DiffHunk>, };

/**
 * A message that its host has not taken.
 */
export type Unsent = { key: string, session: SessionId, text: string, 
/**
 * Why the host turned it down. Without one, it goes when the host is reached.
 */
failure: string | null, };

/**
 * A file that an undo leaves as it is.
 */
export type UntouchedFile = { path: string, why: UndoObstacle, 
/**
 * The system's own words, when it refused.
 */
detail: string | null, };

export type Update = EngineUpdate | WindowUpdate;

export type Uptime = { 
/**
 * Whether `serve` keeps the engine up while it has no client and no work.
 */
isServed: boolean, 
/**
 * What can still end an engine that is served, and what to do about that.
 */
advice: string | null, };

/**
 * The size of the latest request's context.
 */
export type Usage = { used: number, window: number, 
/**
 * As Codex's terminal UI computes it.
 */
percentLeft: number, 
/**
 * The tokens of all the thread's requests so far.
 */
total?: number, };

export type Verdict = "pending" | "approved" | "denied" | "timedOut" | "aborted";

/**
 * How the user left a transcript.
 */
export type ViewState = { open: Array<string>, place: ScrollPosition | null, };

/**
 * Why a file has no lines to choose from.
 */
export type WholeReason = "binary" | "lfs" | "symlink" | "submodule" | "tooLarge" | "unreadable" | "denied";

export type WindowUpdate = { "type": "page", session: SessionId, page: Page, } | { "type": "row", session: SessionId, row: Row, } | { "type": "dropped", session: SessionId, attached: Attached, } | { "type": "sshQuestions", questions: Array<SshQuestion>, } | { "type": "forwardedPorts", ports: Array<ForwardedPort>, } | { "type": "hosts", hosts: Array<Host>, } | { "type": "openRemote", url: string, } | { "type": "settings", report: SettingsReport, } | { "type": "settingsChanged" } | { "type": "askToQuit" };

export type WorkKind = "turn" | "waiting" | "setup" | "limit" | "command" | "agent" | "terminal" | "operation" | "task";

export type Workspace = { id: WorkspaceId, 
/**
 * Canonical, so that one folder is one workspace.
 */
path: string, name: string, actions: Array<WorkspaceAction>, };

/**
 * A line for the user's shell, under a name.
 */
export type WorkspaceAction = { name: string, line: string, };

export type WorkspaceId = number;

/**
 * The lines that a workspace keeps, or that a repository suggests.
 */
export type WorkspaceLines = { 
/**
 * Runs in each new worktree. Empty for none.
 */
setup: string, actions: Array<WorkspaceAction>, };

/**
 * A checkout on a branch of its own.
 */
export type Worktree = { 
/**
 * The top of the checkout.
 */
folder: string, 
/**
 * What stands for the workspace in it, which is deeper if that is part of a repository.
 */
root: string, branch: string, 
/**
 * The commit that it began at.
 */
start: string, };

export type WorktreeContents = { bytes: number, leftovers: Leftovers, };

/**
 * What the form for a new worktree starts with.
 */
export type WorktreeOffer = { bases: Bases, 
/**
 * A name that no branch has.
 */
branch: string, setup: string, };

export interface Commands {
  /** Marks it as read, and its failure as seen. */
  dismiss_session: { args: { session: SessionId }; result: null };
  /** The oldest request that the session waits on. */
  waiting_request: { args: { session: SessionId }; result: Block | null };
  /** Returns once it has ended. */
  stop_leftover: { args: { at: BlockRef }; result: null };
  /** With no answer, it declines, which cancels the work that asked. */
  answer_askpass: { args: { id: AskpassId; answer: string | null }; result: null };
  palette_files: { args: { session: SessionId; query: string }; result: FileSuggestions };
  running_work: { args: Record<string, never>; result: Array<RunningWork> };
  /** Of the engine that has the workspace. */
  uptime: { args: { workspace: WorkspaceId }; result: Uptime };
  /** Has systemd keep that engine up from now on. Where it cannot, the error says what to run. */
  stay_up: { args: { workspace: WorkspaceId }; result: Uptime };
  changed_files: { args: { session: SessionId; scope: ChangeScope }; result: Array<ChangedFile> };
  /** Like `changed_files`, for reading their diffs. */
  open_changes: { args: { session: SessionId; scope: ChangeScope }; result: ChangeList };
  changing_turns: { args: { session: SessionId }; result: Array<ChangingTurn> };
  diff_shapes: { args: { list: ListId; diffs: Array<DiffRequest> }; result: Array<DiffShape> };
  diff_rows: { args: { list: ListId; diff: DiffRequest; from: number; count: number }; result: Array<DiffRow> };
  hunk_origins: { args: { list: ListId; diff: DiffRequest }; result: Array<HunkOrigins> };
  /** Those of a list's changes that the files no longer have. */
  undone_changes: { args: { list: ListId; ignore_whitespace: boolean }; result: Array<UndoneFile> };
  image_sides: { args: { list: ListId; path: string }; result: ImageSides };
  set_viewed: { args: { list: ListId; path: string; viewed: boolean }; result: null };
  base_branches: { args: { session: SessionId }; result: Array<string> };
  set_base_branch: { args: { session: SessionId; branch: string }; result: null };
  can_undo: { args: { session: SessionId; block: BlockId }; result: boolean };
  /** Changes nothing. It is refused while a turn runs in the root. */
  preview_undo: { args: { session: SessionId; target: UndoTarget }; result: UndoPreview };
  confirm_undo: { args: { preview: UndoId; paths: Array<string> }; result: UndoReport };
  /** This and the next four give the comments that still wait. */
  line_comments: { args: { session: SessionId }; result: Array<LineComment> };
  add_line_comment: { args: { session: SessionId; lines: CommentedLines; text: string }; result: Array<LineComment> };
  edit_line_comment: { args: { session: SessionId; id: number; text: string }; result: Array<LineComment> };
  remove_line_comments: { args: { session: SessionId; ids: Array<number> }; result: Array<LineComment> };
  send_line_comments: { args: { session: SessionId }; result: Array<LineComment> };
  /** `folder` is from the root, which is itself empty. */
  list_folder: { args: { session: SessionId; folder: string; with_ignored: boolean }; result: Array<FolderEntry> };
  filter_files: { args: { session: SessionId; query: string }; result: FileSuggestions };
  /** Of the files that the latest turn changed, the one written last, if that was after `since`. */
  first_change: { args: { session: SessionId; since: number }; result: FirstChange | null };
  /** With no `place`, it is where the session's work is. */
  open_commit: { args: { session: SessionId; place: CommitPlace | null }; result: CommitView };
  close_commit: { args: { view: CommitViewId }; result: null };
  commit_rows: { args: { view: CommitViewId; file: number; expanded: Array<[number, number]>; from: number; count: number }; result: CommitRows };
  write_commit_message: { args: { view: CommitViewId; choices: Array<PartChoice>; amend: boolean }; result: string };
  /** Refuses if any of the chosen parts has changed since. */
  commit: { args: { view: CommitViewId; choices: Array<PartChoice>; message: string; amend: boolean }; result: CommitOutcome };
  /** Sends the agent what git printed when it turned the commit down. */
  ask_to_fix_commit: { args: { session: SessionId }; result: null };
  undo_commit: { args: { view: CommitViewId }; result: null };
  acknowledge: { args: Record<string, never>; result: null };
  /** Only a session in a focused window counts as read. */
  set_focused: { args: { focused: boolean }; result: null };
  /** Also serves as Retry for a backend in trouble. */
  restart_backend: { args: { workspace: WorkspaceId }; result: null };
  sign_in_with_key: { args: { workspace: WorkspaceId; key: string }; result: null };
  cancel_sign_in: { args: { workspace: WorkspaceId }; result: null };
  /** `at` is the notice that offered it. */
  trust_folder: { args: { at: BlockRef }; result: null };
  /** The open ones in its own folder that hold nothing, but perhaps a draft. */
  empty_sessions: { args: { workspace: WorkspaceId }; result: Array<SessionId> };
  /** Gives an empty session the choices and the age of a new one. */
  renew_session: { args: { session: SessionId }; result: null };
  rename_session: { args: { session: SessionId; title: string }; result: null };
  /** Asks Codex for a title, and gives the session that one. */
  suggest_title: { args: { session: SessionId }; result: null };
  /** For the demo and the benchmark: sends text as it is, or queues it during a turn. */
  send: { args: { session: SessionId; text: string }; result: null };
  /** Sends a failed message again. */
  retry_message: { args: { at: BlockRef }; result: null };
  /** Asks the agent to go on after the error at `at`. */
  retry_turn: { args: { at: BlockRef }; result: null };
  /** Has that done by itself, when the usage limit that the error tells of resets. */
  wait_for_limit: { args: { at: BlockRef }; result: null };
  cancel_limit_wait: { args: { session: SessionId }; result: null };
  /** Goes on without the thread that Codex has lost, as the error at `at` offered. */
  start_new_thread: { args: { at: BlockRef }; result: null };
  remove_queued: { args: { session: SessionId; id: number }; result: null };
  resume_queue: { args: { session: SessionId }; result: null };
  /** Also pauses the session's goal. */
  stop: { args: { session: SessionId }; result: null };
  /** Sets or changes the goal, and has Codex work towards it. */
  set_goal: { args: { session: SessionId; objective: string; token_budget: number | null }; result: null };
  /** A turn that is running goes on to its end. */
  pause_goal: { args: { session: SessionId }; result: null };
  resume_goal: { args: { session: SessionId }; result: null };
  clear_goal: { args: { session: SessionId }; result: null };
  answer: { args: { at: BlockRef; answer: Answer }; result: null };
  /** Those of the session's latest review. */
  findings: { args: { session: SessionId }; result: Array<ListedFinding> };
  /** Asks the agent to fix the finding at `at`. */
  fix_finding: { args: { at: BlockRef }; result: null };
  /** Leaves plan mode in `session`, and asks its agent to carry out the plan proposed at `at`. */
  implement_plan: { args: { at: BlockRef; session: SessionId }; result: null };
  /** The user's nearest message after the block `from`, or else before it. */
  adjacent_message: { args: { session: SessionId; from: BlockId; after: boolean }; result: BlockId | null };
  /** The page arrives as an update. */
  load_page: { args: { session: SessionId; parent: BlockId | null; span: PageSpan }; result: null };
  block_details: { args: { at: BlockRef }; result: Array<string> };
  patch_lines: { args: { at: BlockRef; file: number }; result: Array<DiffLine> };
  /** Remembers whether a detail is open, under a key of the window's choosing. */
  set_open: { args: { session: SessionId; key: string; open: boolean }; result: null };
  /** Opens the fold that a block is a step of, if there is one, and gives its first step. */
  unfold: { args: { at: BlockRef }; result: BlockId | null };
  /** Whether the window's pages leave out folded steps, as they do at first. */
  set_folding: { args: { folds: boolean }; result: null };
  /** Remembers where the user is reading; nothing means the end. */
  set_place: { args: { session: SessionId; place: ScrollPosition | null }; result: null };
  draft: { args: { session: SessionId }; result: Draft };
  /** Returns once it is on disk. Wait for that before saving the next. */
  save_draft: { args: { session: SessionId; draft: Draft }; result: null };
  /** What a draft would send. */
  preview_draft: { args: { session: SessionId; text: string }; result: Composed };
  /** Takes the waiting comments along. If it gives problems, nothing was sent; `anyway` overrules them. */
  send_draft: { args: { session: SessionId; draft: Draft; steer: boolean; anyway: boolean }; result: Array<DraftProblem> };
  message_before: { args: { session: SessionId; before: BlockId | null }; result: SentMessage | null };
  /** `before` is the text before the caret. */
  suggest: { args: { session: SessionId; before: string }; result: Suggestions | null };
  prompts: { args: { session: SessionId }; result: Array<PromptInfo> };
  prompt_text: { args: { session: SessionId; name: string }; result: string };
  /** Sets `@selection`. `path` is absolute or from the session's root; lines count from 1. */
  set_selection: { args: { session: SessionId; path: string; start_line: number; end_line: number }; result: null };
  /** Takes base64, and gives the image's name. */
  attach_image: { args: { session: SessionId; data: string }; result: string };
  image_url: { args: { session: SessionId; name: string }; result: ImageUrl };
  /** Takes a message out of the queue, to edit it. */
  take_queued: { args: { session: SessionId; id: number }; result: Draft };
  /** Adds a queued message to the running turn. */
  steer_queued: { args: { session: SessionId; id: number }; result: null };
  choose: { args: { session: SessionId; choice: SessionChoice }; result: null };
  /** Starts the workspace's Codex if need be. */
  codex_offer: { args: { workspace: WorkspaceId }; result: CodexOffer };
  access_offer: { args: { session: SessionId }; result: AccessOffer };
  rate_limits: { args: { workspace: WorkspaceId }; result: Array<RateLimit> };
  mcp_servers: { args: { session: SessionId }; result: Array<McpServer> };
  /** Returns once the server has started or failed. */
  mcp_status: { args: { session: SessionId; name: string }; result: McpStatus };
  plugin_mcp_statuses: { args: { session: SessionId }; result: Array<McpStatus> };
  /** Reads a README's JSON, and saves nothing. */
  read_pasted_servers: { args: { pasted: string }; result: Array<McpForm> };
  save_mcp_server: { args: { session: SessionId; form: McpForm }; result: null };
  enable_mcp_server: { args: { session: SessionId; name: string; enabled: boolean }; result: null };
  remove_mcp_server: { args: { session: SessionId; name: string; version: string }; result: null };
  reload_mcp_servers: { args: { session: SessionId }; result: null };
  /** Returns once the browser has come back. */
  finish_mcp_sign_in: { args: { session: SessionId; name: string }; result: null };
  all_skills: { args: { session: SessionId }; result: SkillList };
  skill_text: { args: { session: SessionId; path: string }; result: string };
  enable_skill: { args: { session: SessionId; path: string; enabled: boolean }; result: null };
  create_skill: { args: { session: SessionId; skill: NewSkill }; result: null };
  enable_plugin: { args: { session: SessionId; id: string; enabled: boolean }; result: null };
  instructions: { args: { session: SessionId }; result: Instructions };
  instruction_text: { args: { session: SessionId; path: string }; result: string };
  reload_instructions: { args: { session: SessionId }; result: null };
  /** Asks the agent to write an `AGENTS.md`, or to improve the one that there is. */
  draft_instructions: { args: { session: SessionId }; result: null };
  rules: { args: { session: SessionId }; result: Rules };
  revoke_rule: { args: { session: SessionId; path: string; rule: Rule }; result: null };
  revoke_tool_approval: { args: { session: SessionId; key: Array<string> }; result: null };
  /** Runs nothing of `line`. */
  check_rules: { args: { session: SessionId; line: string }; result: Array<RuleCheck> };
  hooks: { args: { session: SessionId }; result: HookList };
  trust_hook: { args: { session: SessionId; key: string; hash: string }; result: null };
  access_report: { args: { session: SessionId }; result: AccessReport };
  set_default_access: { args: { session: SessionId; id: string }; result: null };
  set_trust: { args: { session: SessionId; trusted: boolean }; result: null };
  /** Lets the session work there too. `path` is absolute, from its root, or from `~`. */
  add_folder: { args: { session: SessionId; path: string }; result: null };
  remove_folder: { args: { session: SessionId; path: string }; result: null };
  account_report: { args: { workspace: WorkspaceId }; result: AccountReport };
  sign_in_with_code: { args: { workspace: WorkspaceId }; result: DeviceCode };
  switch_account: { args: { workspace: WorkspaceId; to: AccountChoice }; result: null };
  sign_out: { args: { workspace: WorkspaceId }; result: null };
  /** The workspace's threads that are no session, a page at a time. Starts its Codex. */
  list_threads: { args: { workspace: WorkspaceId; cursor: string | null }; result: ListedThreads };
  /** Makes a listed thread a session, without showing it. */
  session_for_thread: { args: { workspace: WorkspaceId; thread: string }; result: SessionId };
  /** Reads again the history of a thread that could not be read. */
  retry_import: { args: { session: SessionId }; result: null };
  /** Tries again what hinders a session, and fails if it still does. */
  reconnect: { args: { session: SessionId }; result: null };
  replace_lost_thread: { args: { session: SessionId }; result: null };
  /** These two reach Codex's own thread, and leave the session to be closed or deleted. */
  archive_thread: { args: { session: SessionId }; result: null };
  delete_thread: { args: { session: SessionId }; result: null };
  pin_session: { args: { session: SessionId; pinned: boolean }; result: null };
  /** Changes nothing, and fails where the fork would. */
  plan_fork: { args: { session: SessionId; point: ForkPoint }; result: ForkPlan };
  /** Cuts each run into plain text and links. */
  link_runs: { args: { session: SessionId; runs: Array<ShownRun> }; result: Array<Array<LinkPiece>> };
  /** Past ten a second, a `hover` waits its turn. A reference in the block `at` is followed to today. */
  resolve_link: { args: { session: SessionId; reference: FileReference; cwd: string | null; at: BlockRef | null; hover: boolean }; result: Resolution };
  preview_file: { args: { session: SessionId; path: PreviewPath; position: FilePosition }; result: PreviewedFile };
  /** Ask again while the answer is provisional. */
  preview_lines: { args: { session: SessionId; path: PreviewPath; first: number; count: number; query: string }; result: PreviewLines };
  preview_snippet: { args: { session: SessionId; path: PreviewPath; position: FilePosition }; result: PreviewSnippet | null };
  find_in_file: { args: { session: SessionId; path: PreviewPath; query: string }; result: PreviewMatches };
  list_branches: { args: { session: SessionId }; result: Array<ListedBranch> };
  switch_branch: { args: { session: SessionId; name: string; kind: SwitchKind }; result: null };
  fetch: { args: { session: SessionId }; result: null };
  /** With no `from`, it pulls the upstream. */
  pull: { args: { session: SessionId; from: RemoteBranch | null; strategy: PullStrategy | null }; result: PullOutcome };
  abort_merge: { args: { session: SessionId }; result: null };
  /** With no `to`, it plans for the usual place. */
  plan_push: { args: { session: SessionId; to: RemoteBranch | null }; result: PushPlan };
  /** With a `lease`, it overwrites the remote's branch if that is still at this commit. */
  push: { args: { session: SessionId; push: Push; lease: string | null }; result: null };
  /** Asks the forge. */
  pull_request: { args: { session: SessionId }; result: ForgeView };
  draft_pull_request: { args: { session: SessionId; base: PullRequestBase }; result: PullRequestText };
  create_pull_request: { args: { session: SessionId; base: PullRequestBase; text: PullRequestText; draft: boolean }; result: PullRequest };
  /** The review comments that are not resolved. */
  pull_request_threads: { args: { session: SessionId }; result: Array<PullRequestThread> };
  send_pull_request_threads: { args: { session: SessionId; threads: Array<PullRequestThread> }; result: null };
  send_failing_checks: { args: { session: SessionId }; result: null };
  /** Takes `text` literally, in any letter case. */
  find_in_session: { args: { session: SessionId; text: string }; result: Finds };
  /** Gives at most `limit` blocks that have every word of `text`, and as many titles. */
  search_sessions: { args: { text: string; filter: SearchFilter; limit: number }; result: SearchResults };
  index_again: { args: { session: SessionId }; result: null };
  /** Starts the login shell in the session's root. */
  open_terminal: { args: { session: SessionId; size: TerminalSize }; result: TerminalId };
  replay_terminal: { args: { terminal: TerminalId }; result: TerminalReplay };
  /** Waits for the piece of output at `from`, or for the one that comes `ahead` pieces later. The program is held up while its reader is far behind. */
  read_terminal: { args: { terminal: TerminalId; from: number; ahead: number }; result: TerminalOutput };
  /** Returns once the program has taken them. Wait for that before writing more. */
  write_terminal: { args: { terminal: TerminalId; bytes: Array<number> }; result: null };
  resize_terminal: { args: { terminal: TerminalId; size: TerminalSize }; result: null };
  /** Where the paths in its output start. */
  terminal_folder: { args: { terminal: TerminalId }; result: string | null };
  /** What closing the terminals would cut short. */
  terminal_programs: { args: Record<string, never>; result: Array<TerminalProgram> };
  /** Ends its program, and keeps its output. */
  stop_terminal: { args: { terminal: TerminalId }; result: null };
  close_terminal: { args: { terminal: TerminalId }; result: null };
  workspace_lines: { args: { workspace: WorkspaceId }; result: WorkspaceLines };
  set_workspace_lines: { args: { workspace: WorkspaceId; lines: WorkspaceLines }; result: null };
  /** Those in the session's root. None runs until it is among the workspace's own. */
  suggested_lines: { args: { session: SessionId }; result: WorkspaceLines };
  /** An action that still runs in the session is not started again. */
  run_action: { args: { session: SessionId; name: string; size: TerminalSize }; result: TerminalId };
  send_action_failure: { args: { terminal: TerminalId }; result: null };
  /** `!command`. Returns once it has its block, and `stop_leftover` stops it. */
  run_user_command: { args: { session: SessionId; line: string }; result: null };
  /** Runs nothing yet. */
  set_check: { args: { session: SessionId; check: Check | null }; result: null };
  /** Returns once it has started, or is in line. */
  run_check: { args: { session: SessionId }; result: null };
  /** Unlike `stop`, it lets the queue go on. */
  stop_check: { args: { session: SessionId }; result: null };
  send_check_failure: { args: { session: SessionId }; result: null };
  /** Lets a turn or a check that is in line go at once. */
  start_now: { args: { session: SessionId }; result: null };
  /** Sends a draft of `session` to new attempts, which take its other choices. `anyway` overrules its problems. */
  start_attempts: { args: { session: SessionId; draft: Draft; plan: AttemptsPlan; anyway: boolean }; result: AttemptsOutcome };
  /** Gives the group one more, from the same base and with the same first message. */
  add_attempt: { args: { session: SessionId; choices: AttemptChoices }; result: SessionId };
  /** Sends a draft of `session` to each open attempt, or queues it there. */
  send_to_attempts: { args: { session: SessionId; draft: Draft; anyway: boolean }; result: AttemptsOutcome };
  attempt_progress: { args: { session: SessionId }; result: AttemptProgress };
  /** Has one that failed or was stopped go on, with `choices` for that session alone. */
  retry_attempt: { args: { session: SessionId; choices: AttemptChoices }; result: null };
  /** Stops and closes it. Its worktree goes too, if that holds only what was `named` to the user. */
  discard_attempt: { args: { session: SessionId; named: Leftovers | null }; result: null };
  worktree_offer: { args: { workspace: WorkspaceId }; result: WorktreeOffer };
  stop_setup: { args: { session: SessionId }; result: null };
  /** Returns once it has started. */
  rerun_setup: { args: { session: SessionId }; result: null };
  restore_worktree: { args: { session: SessionId }; result: null };
  /** Changes nothing. */
  preview_transfer: { args: { session: SessionId; transfer: Transfer }; result: ApplyPlan };
  /** The diff of one of the last preview's files. */
  incoming_lines: { args: { session: SessionId; file: number }; result: Array<DiffLine> };
  /** Carries out the last preview, or changes nothing. `message` is for landing as one commit. */
  confirm_transfer: { args: { session: SessionId; transfer: Transfer; message: string }; result: null };
  /** Has Codex write the message for the last preview's commit. */
  write_landing_message: { args: { session: SessionId }; result: string };
  /** Sends the agent what git printed when the last landing failed. */
  fix_landing: { args: { session: SessionId }; result: null };
  /** Those of the last update, settled or not. */
  conflicts: { args: { session: SessionId }; result: Array<ConflictedFile> };
  conflict_lines: { args: { session: SessionId; path: string }; result: ConflictLines };
  /** Settles one `place` of a file, or all of it. Refuses if it is no longer at `version`. */
  settle_conflict: { args: { session: SessionId; path: string; version: string; place: number | null; choice: ConflictChoice }; result: null };
  /** Asks the session's agent to settle those that are left. */
  resolve_conflicts: { args: { session: SessionId }; result: null };
  /** Of the worktrees that its open sessions have. */
  worktree_standings: { args: { workspace: WorkspaceId }; result: Array<Standing> };
  list_worktrees: { args: Record<string, never>; result: Array<ListedWorktree> };
  /** This and the next take the folder of a listed worktree. */
  inspect_worktree: { args: { workspace: WorkspaceId; folder: string }; result: WorktreeContents };
  discard_worktree: { args: { workspace: WorkspaceId; folder: string; named: Leftovers }; result: null };
  /** Nothing if the worktree is gone, or another open session has it too. */
  worktree_leftovers: { args: { session: SessionId }; result: Leftovers | null };
  /** Refuses if the worktree holds any work but what was `named` to the user. */
  remove_worktree: { args: { session: SessionId; named: Leftovers }; result: null };
  schedules: { args: { workspace: WorkspaceId }; result: Array<ListedSchedule> };
  add_schedule: { args: { workspace: WorkspaceId; plan: SchedulePlan }; result: ScheduleId };
  /** A run that is under way gets the new budget, and nothing else. */
  edit_schedule: { args: { schedule: ScheduleId; plan: SchedulePlan }; result: null };
  pause_schedule: { args: { schedule: ScheduleId; paused: boolean }; result: null };
  /** Returns once the run has a session. Fails while the last run goes on. */
  run_schedule: { args: { schedule: ScheduleId }; result: SessionId };
  /** Stops its run. The sessions of its runs stay. */
  remove_schedule: { args: { schedule: ScheduleId }; result: null };
  /** The next three, by the clock and the zones of the workspace's host. */
  next_times: { args: { workspace: WorkspaceId; cron: string; zone: string }; result: Array<number> };
  /** As for a session that has chosen nothing. */
  workspace_access_offer: { args: { workspace: WorkspaceId }; result: AccessOffer };
  /** Asks for a folder, adds it and shows its last session, or a new one. */
  choose_workspace: { args: Record<string, never>; result: null };
  /** Likewise for a folder on another machine, as `ssh://[USER@]HOST[:PORT]/PATH`. */
  open_remote: { args: { url: string }; result: SessionId };
  select_workspace: { args: { workspace: WorkspaceId }; result: null };
  /** Asks where a workspace's folder has moved to. */
  locate_workspace: { args: { workspace: WorkspaceId }; result: null };
  /** Says where a remote workspace's folder has moved to. */
  move_remote_workspace: { args: { workspace: WorkspaceId; folder: string }; result: null };
  /** Deletes nothing: its sessions come back with the folder. */
  remove_workspace: { args: { workspace: WorkspaceId }; result: null };
  /** This and the next two show the session that they make. */
  new_session: { args: { workspace: WorkspaceId }; result: SessionId };
  /** `setup` is kept as the workspace's set-up command. */
  new_worktree_session: { args: { workspace: WorkspaceId; branch: string; base: string; setup: string }; result: SessionId };
  fork: { args: { session: SessionId; point: ForkPoint }; result: SessionId };
  /** Gives an empty session's tab to a new one, in a worktree that is named after `draft`. */
  move_to_worktree: { args: { session: SessionId; draft: Draft }; result: SessionId };
  /** Makes it the active one. A closed one that has no tab is reopened. */
  show_session: { args: { session: SessionId }; result: null };
  /** Likewise, but one that is closed stays so. */
  view_session: { args: { session: SessionId }; result: null };
  reopen_session: { args: { session: SessionId }; result: null };
  hide_tab: { args: { session: SessionId }; result: null };
  move_tab: { args: { session: SessionId; index: number }; result: null };
  /** Shows the session whose tab was last hidden or closed, if any. */
  reopen_tab: { args: Record<string, never>; result: null };
  close_session: { args: { session: SessionId }; result: null };
  delete_session: { args: { session: SessionId }; result: null };
  /** Connects to `[USER@]HOST[:PORT]`, which is not listed until it has a workspace. */
  reach_host: { args: { address: string }; result: HostId };
  /** Forgets a host, unless it has a workspace. */
  release_host: { args: { host: HostId }; result: null };
  retry_host: { args: { host: HostId }; result: null };
  /** `folder` may begin with `~`. */
  browse_host: { args: { host: HostId; folder: string }; result: Folders };
  /** Gives the local port, which is the same if that is free. */
  forward_port: { args: { host: HostId; port: number }; result: number };
  stop_forwarding: { args: { host: HostId; port: number }; result: null };
  /** Takes one of a host's unsent messages back, to edit it. */
  take_back: { args: { host: HostId; key: string }; result: Draft };
  log_error: { args: { message: string }; result: null };
  open_log: { args: Record<string, never>; result: null };
  /** Takes http, https and mailto only. */
  open_url: { args: { url: string }; result: null };
  copy_text: { args: { text: string }; result: null };
  /** Takes 0.5 to 2. */
  set_zoom: { args: { factor: number }; result: null };
  /** Opens it in the user's editor. Gives a sentence to show if something else was done instead. */
  open_file: { args: { session: SessionId; path: string; position: FilePosition }; result: string | null };
  /** Likewise for a file that Codex lists in the session's set-up, wherever it lies. */
  open_setup_file: { args: { session: SessionId; path: string }; result: string | null };
  /** Opens the session's root in the file manager. This and the next refuse a remote session. */
  browse_root: { args: { session: SessionId }; result: null };
  reveal_file: { args: { session: SessionId; path: string }; result: null };
  /** Each choice of editor, and whether it is installed. */
  editors: { args: { custom_command: string }; result: Array<EditorInfo> };
  /** Nothing if the user cancels. */
  choose_folder: { args: Record<string, never>; result: string | null };
  choose_attachments: { args: { session: SessionId; images_only: boolean }; result: Attached };
  /** Asks where to save it, and gives the path unless the user cancels. */
  export_session: { args: { session: SessionId; format: ExportFormat }; result: string | null };
  /** The command that began it then fails with `CANCELLED`, unless it is too late to stop. */
  cancel: { args: { work: Cancellable }; result: null };
  /** Copies it as Markdown. */
  copy_session: { args: { session: SessionId }; result: null };
  /** Copies a block's markdown or output. */
  copy_block: { args: { at: BlockRef }; result: null };
  /** Also lets go of the thread. Says whether the command works at once, or only in a minute. */
  copy_resume_command: { args: { session: SessionId }; result: boolean };
  /** Opens the browser, and gives the address in case it did not open. Not for a remote host. */
  sign_in_with_browser: { args: { workspace: WorkspaceId }; result: string };
  /** Gives the address to open, and leads the browser's way back to a remote host. */
  begin_mcp_sign_in: { args: { session: SessionId; name: string }; result: string };
  diagnostics: { args: { host: HostId }; result: Diagnostics };
  /** Part of a command's output, a line at a time. */
  output_lines: { args: { at: BlockRef; from: number; count: number }; result: Array<Html> };
  /** The last lines that git has printed in the last run of `work`. */
  work_output: { args: { work: Cancellable }; result: Array<Html> };
  /** This and the next give each top-level block. */
  preview_markdown: { args: { session: SessionId; path: PreviewPath }; result: Array<Html> };
  /** Answers a side question. */
  ask_aside: { args: { session: SessionId; text: string }; result: Array<Html> };
  /** The agent's latest words since the last message, likewise. */
  rendered_answer: { args: { session: SessionId }; result: Array<Html> };
  /** Those that the user's ssh configuration names. */
  ssh_hosts: { args: Record<string, never>; result: Array<string> };
  /** No answer declines. */
  answer_ssh: { args: { id: number; answer: string | null }; result: null };
  /** After the first call, `settingsChanged` says when to call again. */
  settings: { args: Record<string, never>; result: SettingsReport };
  /** Refused while the file has a mistake that blocks it. */
  set_setting: { args: { key: string; value: SettingValue }; result: null };
  open_settings_file: { args: Record<string, never>; result: null };
  /** Asks first if anything runs. While it asks, this is the answer yes. */
  request_quit: { args: Record<string, never>; result: null };
  cancel_quit: { args: Record<string, never>; result: null };
  /** Quits, and lets all that runs go on. */
  keep_working: { args: Record<string, never>; result: null };
}
