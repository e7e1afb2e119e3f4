//! Every command that an engine takes.

use std::path::PathBuf;

use lectern_codex::request::Answer;
use lectern_codex::setup::{
    AccessReport, AccountChoice, AccountReport, DeviceCode, HookList, Instructions, McpForm,
    McpServer, McpStatus, NewSkill, Rule, RuleCheck, Rules, SkillList,
};
use lectern_codex::{AccessOffer, RateLimit};
use lectern_files::editor::LocatedFile;
use lectern_files::index::{FileSuggestions, FolderEntry};
use lectern_files::preview::{ImageUrl, PreviewLines, PreviewMatches, PreviewSnippet};
use lectern_files::resolve::{LinkPiece, Resolution};
use lectern_files::snapshot::{ChangedFile, UndoneFile};
use lectern_git::branch::{
    ListedBranch, PullOutcome, PullStrategy, Push, PushPlan, RemoteBranch, SwitchKind,
};
use lectern_git::forge::{ForgeView, PullRequest, PullRequestBase, PullRequestText, ReviewThread};
use lectern_git::worktree::{
    ApplyPlan, Conflict, ConflictChoice, ConflictLines, Leftovers, Standing, Transfer,
};
use lectern_text::diff::{DiffLine, DiffRow};
use lectern_text::links::{FilePosition, FileReference};

use crate::attempts::{AttemptChoices, AttemptProgress, AttemptsOutcome, AttemptsPlan};
use crate::attention::Cancellable;
use crate::block::{Block, BlockRef, Entry, ListedFinding};
use crate::changes::{
    ChangeList, ChangeScope, ChangingTurn, CommentedLines, DiffRequest, DiffShape, FirstChange,
    HunkOrigins, ImageSides, LineComment, UndoPreview, UndoReport, UndoTarget,
};
use crate::checks::Check;
use crate::committing::{CommitOutcome, CommitPlace, CommitRows, CommitView, PartChoice};
use crate::composer::{
    Attached, Choice, CodexOffer, Composed, Draft, DraftProblem, PromptInfo, SentMessage,
    Suggestions,
};
use crate::error::Error;
use crate::history::{Damage, Export, ExportFormat, ForkPlan, ForkPoint, Listed, ListedThreads};
use crate::ids::{AskpassId, CommitViewId, ListId, UndoId};
use crate::ids::{BlockId, ScheduleId, SessionId, TerminalId, WorkspaceId};
use crate::links::{PreviewPath, PreviewedFile, ShownRun};
use crate::run::{RunReport, RunStart};
use crate::schedule::{ListedSchedule, SchedulePlan};
use crate::search::{Finds, SearchFilter, SearchResults};
use crate::session::{Layout, ScrollPosition};
use crate::terminal::{
    TerminalOutput, TerminalProgram, TerminalReplay, TerminalSize, WorkspaceLines,
};
use crate::update::PageSpan;
use crate::work::{EngineStatus, RunningWork, Uptime};
use crate::workspace::{Diagnostics, ListedWorktree, WorktreeContents, WorktreeOffer};

commands! {
  page {
    // Sessions that call for the user, work that runs on, the palette, and the window itself.
    /// Marks it as read, and its failure as seen.
    dismiss_session(session: SessionId) -> ();
    /// The oldest request that the session waits on.
    waiting_request(session: SessionId) -> Option<Block>;
    /// Returns once it has ended.
    stop_leftover(at: BlockRef) -> ();
    /// With no answer, it declines, which cancels the work that asked.
    answer_askpass(id: AskpassId, answer: Option<String>) -> ();
    palette_files(session: SessionId, query: String) -> FileSuggestions;
    running_work() -> Vec<RunningWork>;
    /// Of the engine that has the workspace.
    uptime(workspace: WorkspaceId) -> Uptime;
    /// Has systemd keep that engine up from now on. Where it cannot, the error says what to run.
    stay_up(workspace: WorkspaceId) -> Uptime;

    // What changed on disk, undo, comments on diffs, and the Files tree.
    changed_files(session: SessionId, scope: ChangeScope) -> Vec<ChangedFile>;
    /// Like `changed_files`, for reading their diffs.
    open_changes(session: SessionId, scope: ChangeScope) -> ChangeList;
    changing_turns(session: SessionId) -> Vec<ChangingTurn>;
    diff_shapes(list: ListId, diffs: Vec<DiffRequest>) -> Vec<DiffShape>;
    diff_rows(list: ListId, diff: DiffRequest, from: u32, count: u32) -> Vec<DiffRow>;
    hunk_origins(list: ListId, diff: DiffRequest) -> Vec<HunkOrigins>;
    /// Those of a list's changes that the files no longer have.
    undone_changes(list: ListId, ignore_whitespace: bool) -> Vec<UndoneFile>;
    image_sides(list: ListId, path: String) -> ImageSides;
    set_viewed(list: ListId, path: String, viewed: bool) -> ();
    base_branches(session: SessionId) -> Vec<String>;
    set_base_branch(session: SessionId, branch: String) -> ();

    can_undo(session: SessionId, block: BlockId) -> bool;
    /// Changes nothing. It is refused while a turn runs in the root.
    preview_undo(session: SessionId, target: UndoTarget) -> UndoPreview;
    confirm_undo(preview: UndoId, paths: Vec<String>) -> UndoReport;

    /// This and the next four give the comments that still wait.
    line_comments(session: SessionId) -> Vec<LineComment>;
    add_line_comment(session: SessionId, lines: CommentedLines, text: String) -> Vec<LineComment>;
    edit_line_comment(session: SessionId, id: u32, text: String) -> Vec<LineComment>;
    remove_line_comments(session: SessionId, ids: Vec<u32>) -> Vec<LineComment>;
    send_line_comments(session: SessionId) -> Vec<LineComment>;

    /// `folder` is from the root, which is itself empty.
    list_folder(session: SessionId, folder: String, with_ignored: bool) -> Vec<FolderEntry>;
    filter_files(session: SessionId, query: String) -> FileSuggestions;
    /// Of the files that the latest turn changed, the one written last, if that was after `since`.
    first_change(session: SessionId, since: f64) -> Option<FirstChange>;

    // Committing. Each `view` is what `open_commit` last gave.
    /// With no `place`, it is where the session's work is.
    open_commit(session: SessionId, place: Option<CommitPlace>) -> CommitView;
    close_commit(view: CommitViewId) -> ();
    commit_rows(view: CommitViewId, file: u32, expanded: Vec<(u32, u32)>, from: u32, count: u32) -> CommitRows;
    write_commit_message(view: CommitViewId, choices: Vec<PartChoice>, amend: bool) -> String;
    /// Refuses if any of the chosen parts has changed since.
    commit(view: CommitViewId, choices: Vec<PartChoice>, message: String, amend: bool) -> CommitOutcome;
    /// Sends the agent what git printed when it turned the commit down.
    ask_to_fix_commit(session: SessionId) -> ();
    undo_commit(view: CommitViewId) -> ();

    // Workspaces, sessions and their transcripts.
    acknowledge() -> ();
    /// Only a session in a focused window counts as read.
    set_focused(focused: bool) -> ();

    /// Also serves as Retry for a backend in trouble.
    restart_backend(workspace: WorkspaceId) -> ();
    sign_in_with_key(workspace: WorkspaceId, key: String) -> ();
    cancel_sign_in(workspace: WorkspaceId) -> ();
    /// `at` is the notice that offered it.
    trust_folder(at: BlockRef) -> ();

    /// The open ones in its own folder that hold nothing, but perhaps a draft.
    empty_sessions(workspace: WorkspaceId) -> Vec<SessionId>;
    /// Gives an empty session the choices and the age of a new one.
    renew_session(session: SessionId) -> ();
    rename_session(session: SessionId, title: String) -> ();
    /// Asks Codex for a title, and gives the session that one.
    suggest_title(session: SessionId) -> ();

    /// For the demo and the benchmark: sends text as it is, or queues it during a turn.
    send(session: SessionId, text: String) -> ();
    /// Sends a failed message again.
    retry_message(at: BlockRef) -> ();
    /// Asks the agent to go on after the error at `at`.
    retry_turn(at: BlockRef) -> ();
    /// Has that done by itself, when the usage limit that the error tells of resets.
    wait_for_limit(at: BlockRef) -> ();
    cancel_limit_wait(session: SessionId) -> ();
    /// Goes on without the thread that Codex has lost, as the error at `at` offered.
    start_new_thread(at: BlockRef) -> ();
    remove_queued(session: SessionId, id: u32) -> ();
    resume_queue(session: SessionId) -> ();
    /// Also pauses the session's goal.
    stop(session: SessionId) -> ();
    /// Sets or changes the goal, and has Codex work towards it.
    set_goal(session: SessionId, objective: String, token_budget: Option<u32>) -> ();
    /// A turn that is running goes on to its end.
    pause_goal(session: SessionId) -> ();
    resume_goal(session: SessionId) -> ();
    clear_goal(session: SessionId) -> ();
    answer(at: BlockRef, answer: Answer) -> ();

    /// Those of the session's latest review.
    findings(session: SessionId) -> Vec<ListedFinding>;
    /// Asks the agent to fix the finding at `at`.
    fix_finding(at: BlockRef) -> ();
    /// Leaves plan mode in `session`, and asks its agent to carry out the plan proposed at `at`.
    implement_plan(at: BlockRef, session: SessionId) -> ();

    /// The user's nearest message after the block `from`, or else before it.
    adjacent_message(session: SessionId, from: BlockId, after: bool) -> Option<BlockId>;
    /// The page arrives as an update.
    load_page(session: SessionId, parent: Option<BlockId>, span: PageSpan) -> ();
    block_details(at: BlockRef) -> Vec<String>;
    patch_lines(at: BlockRef, file: u32) -> Vec<DiffLine>;
    /// Remembers whether a detail is open, under a key of the window's choosing.
    set_open(session: SessionId, key: String, open: bool) -> ();
    /// Opens the fold that a block is a step of, if there is one, and gives its first step.
    unfold(at: BlockRef) -> Option<BlockId>;
    /// Whether the window's pages leave out folded steps, as they do at first.
    set_folding(folds: bool) -> ();
    /// Remembers where the user is reading; nothing means the end.
    set_place(session: SessionId, place: Option<ScrollPosition>) -> ();

    // Writing, sending and queueing messages, and the choices that they go with.
    draft(session: SessionId) -> Draft;
    /// Returns once it is on disk. Wait for that before saving the next.
    save_draft(session: SessionId, draft: Draft) -> ();
    /// What a draft would send.
    preview_draft(session: SessionId, text: String) -> Composed;
    /// Takes the waiting comments along. If it gives problems, nothing was sent; `anyway` overrules them.
    send_draft(session: SessionId, draft: Draft, steer: bool, anyway: bool) -> Vec<DraftProblem>;
    message_before(session: SessionId, before: Option<BlockId>) -> Option<SentMessage>;

    /// `before` is the text before the caret.
    suggest(session: SessionId, before: String) -> Option<Suggestions>;
    prompts(session: SessionId) -> Vec<PromptInfo>;
    prompt_text(session: SessionId, name: String) -> String;
    /// Sets `@selection`. `path` is absolute or from the session's root; lines count from 1.
    set_selection(session: SessionId, path: String, start_line: u32, end_line: u32) -> ();

    /// Takes base64, and gives the image's name.
    attach_image(session: SessionId, data: String) -> String;
    image_url(session: SessionId, name: String) -> ImageUrl;

    /// Takes a message out of the queue, to edit it.
    take_queued(session: SessionId, id: u32) -> Draft;
    /// Adds a queued message to the running turn.
    steer_queued(session: SessionId, id: u32) -> ();

    choose(session: SessionId, choice: Choice) -> ();
    /// Starts the workspace's Codex if need be.
    codex_offer(workspace: WorkspaceId) -> CodexOffer;
    access_offer(session: SessionId) -> AccessOffer;
    rate_limits(workspace: WorkspaceId) -> Vec<RateLimit>;

    // What Codex is set up to do in a session's root. A change holds from each session's next turn.
    mcp_servers(session: SessionId) -> Vec<McpServer>;
    /// Returns once the server has started or failed.
    mcp_status(session: SessionId, name: String) -> McpStatus;
    plugin_mcp_statuses(session: SessionId) -> Vec<McpStatus>;
    /// Reads a README's JSON, and saves nothing.
    read_pasted_servers(pasted: String) -> Vec<McpForm>;
    save_mcp_server(session: SessionId, form: McpForm) -> ();
    enable_mcp_server(session: SessionId, name: String, enabled: bool) -> ();
    remove_mcp_server(session: SessionId, name: String, version: String) -> ();
    reload_mcp_servers(session: SessionId) -> ();
    /// Returns once the browser has come back.
    finish_mcp_sign_in(session: SessionId, name: String) -> ();

    all_skills(session: SessionId) -> SkillList;
    skill_text(session: SessionId, path: String) -> String;
    enable_skill(session: SessionId, path: String, enabled: bool) -> ();
    create_skill(session: SessionId, skill: NewSkill) -> ();
    enable_plugin(session: SessionId, id: String, enabled: bool) -> ();

    instructions(session: SessionId) -> Instructions;
    instruction_text(session: SessionId, path: String) -> String;
    reload_instructions(session: SessionId) -> ();
    /// Asks the agent to write an `AGENTS.md`, or to improve the one that there is.
    draft_instructions(session: SessionId) -> ();

    rules(session: SessionId) -> Rules;
    revoke_rule(session: SessionId, path: String, rule: Rule) -> ();
    revoke_tool_approval(session: SessionId, key: Vec<String>) -> ();
    /// Runs nothing of `line`.
    check_rules(session: SessionId, line: String) -> Vec<RuleCheck>;
    hooks(session: SessionId) -> HookList;
    trust_hook(session: SessionId, key: String, hash: String) -> ();

    access_report(session: SessionId) -> AccessReport;
    set_default_access(session: SessionId, id: String) -> ();
    set_trust(session: SessionId, trusted: bool) -> ();
    /// Lets the session work there too. `path` is absolute, from its root, or from `~`.
    add_folder(session: SessionId, path: String) -> ();
    remove_folder(session: SessionId, path: String) -> ();
    account_report(workspace: WorkspaceId) -> AccountReport;
    sign_in_with_code(workspace: WorkspaceId) -> DeviceCode;
    switch_account(workspace: WorkspaceId, to: AccountChoice) -> ();
    sign_out(workspace: WorkspaceId) -> ();

    // Codex's threads, the order of sessions, and forks.
    /// The workspace's threads that are no session, a page at a time. Starts its Codex.
    list_threads(workspace: WorkspaceId, cursor: Option<String>) -> ListedThreads;
    /// Makes a listed thread a session, without showing it.
    session_for_thread(workspace: WorkspaceId, thread: String) -> SessionId;
    /// Reads again the history of a thread that could not be read.
    retry_import(session: SessionId) -> ();
    /// Tries again what hinders a session, and fails if it still does.
    reconnect(session: SessionId) -> ();
    replace_lost_thread(session: SessionId) -> ();

    /// These two reach Codex's own thread, and leave the session to be closed or deleted.
    archive_thread(session: SessionId) -> ();
    delete_thread(session: SessionId) -> ();

    pin_session(session: SessionId, pinned: bool) -> ();

    /// Changes nothing, and fails where the fork would.
    plan_fork(session: SessionId, point: ForkPoint) -> ForkPlan;

    // File links and previews. A `path` is absolute or from the session's root, and must lie inside it.
    /// Cuts each run into plain text and links.
    link_runs(session: SessionId, runs: Vec<ShownRun>) -> Vec<Vec<LinkPiece>>;
    /// Past ten a second, a `hover` waits its turn. A reference in the block `at` is followed to today.
    resolve_link(session: SessionId, reference: FileReference, cwd: Option<String>, at: Option<BlockRef>, hover: bool) -> Resolution;

    preview_file(session: SessionId, path: PreviewPath, position: FilePosition) -> PreviewedFile;
    /// Ask again while the answer is provisional.
    preview_lines(session: SessionId, path: PreviewPath, first: u32, count: u32, query: String) -> PreviewLines;
    preview_snippet(session: SessionId, path: PreviewPath, position: FilePosition) -> Option<PreviewSnippet>;
    find_in_file(session: SessionId, path: PreviewPath, query: String) -> PreviewMatches;

    // The branch of a session's root, its remotes and its pull request.
    list_branches(session: SessionId) -> Vec<ListedBranch>;
    switch_branch(session: SessionId, name: String, kind: SwitchKind) -> ();
    fetch(session: SessionId) -> ();
    /// With no `from`, it pulls the upstream.
    pull(session: SessionId, from: Option<RemoteBranch>, strategy: Option<PullStrategy>) -> PullOutcome;
    abort_merge(session: SessionId) -> ();
    /// With no `to`, it plans for the usual place.
    plan_push(session: SessionId, to: Option<RemoteBranch>) -> PushPlan;
    /// With a `lease`, it overwrites the remote's branch if that is still at this commit.
    push(session: SessionId, push: Push, lease: Option<String>) -> ();

    /// Asks the forge.
    pull_request(session: SessionId) -> ForgeView;
    draft_pull_request(session: SessionId, base: PullRequestBase) -> PullRequestText;
    create_pull_request(session: SessionId, base: PullRequestBase, text: PullRequestText, draft: bool) -> PullRequest;
    /// The review comments that are not resolved.
    pull_request_threads(session: SessionId) -> Vec<ReviewThread>;
    send_pull_request_threads(session: SessionId, threads: Vec<ReviewThread>) -> ();
    send_failing_checks(session: SessionId) -> ();

    // Finding, searching and exporting.
    /// Takes `text` literally, in any letter case.
    find_in_session(session: SessionId, text: String) -> Finds;
    /// Gives at most `limit` blocks that have every word of `text`, and as many titles.
    search_sessions(text: String, filter: SearchFilter, limit: u32) -> SearchResults;
    index_again(session: SessionId) -> ();

    // Terminals, and lines for the user's shell. None of them runs in a sandbox.
    /// Starts the login shell in the session's root.
    open_terminal(session: SessionId, size: TerminalSize) -> TerminalId;
    replay_terminal(terminal: TerminalId) -> TerminalReplay;
    /// Waits for the piece of output at `from`, or for the one that comes `ahead` pieces later. The
    /// program is held up while its reader is far behind.
    read_terminal(terminal: TerminalId, from: f64, ahead: u32) -> TerminalOutput;
    /// Returns once the program has taken them. Wait for that before writing more.
    write_terminal(terminal: TerminalId, bytes: Vec<u8>) -> ();
    resize_terminal(terminal: TerminalId, size: TerminalSize) -> ();
    /// Where the paths in its output start.
    terminal_folder(terminal: TerminalId) -> Option<String>;
    /// What closing the terminals would cut short.
    terminal_programs() -> Vec<TerminalProgram>;
    /// Ends its program, and keeps its output.
    stop_terminal(terminal: TerminalId) -> ();
    close_terminal(terminal: TerminalId) -> ();

    workspace_lines(workspace: WorkspaceId) -> WorkspaceLines;
    set_workspace_lines(workspace: WorkspaceId, lines: WorkspaceLines) -> ();
    /// Those in the session's root. None runs until it is among the workspace's own.
    suggested_lines(session: SessionId) -> WorkspaceLines;
    /// An action that still runs in the session is not started again.
    run_action(session: SessionId, name: String, size: TerminalSize) -> TerminalId;
    send_action_failure(terminal: TerminalId) -> ();
    /// `!command`. Returns once it has its block, and `stop_leftover` stops it.
    run_user_command(session: SessionId, line: String) -> ();

    // A session's check, and the limit on what runs at once.
    /// Runs nothing yet.
    set_check(session: SessionId, check: Option<Check>) -> ();
    /// Returns once it has started, or is in line.
    run_check(session: SessionId) -> ();
    /// Unlike `stop`, it lets the queue go on.
    stop_check(session: SessionId) -> ();
    send_check_failure(session: SessionId) -> ();
    /// Lets a turn or a check that is in line go at once.
    start_now(session: SessionId) -> ();

    // Attempts. All but the first take any session of a group.
    /// Sends a draft of `session` to new attempts, which take its other choices. `anyway` overrules its problems.
    start_attempts(session: SessionId, draft: Draft, plan: AttemptsPlan, anyway: bool) -> AttemptsOutcome;
    /// Gives the group one more, from the same base and with the same first message.
    add_attempt(session: SessionId, choices: AttemptChoices) -> SessionId;
    /// Sends a draft of `session` to each open attempt, or queues it there.
    send_to_attempts(session: SessionId, draft: Draft, anyway: bool) -> AttemptsOutcome;
    attempt_progress(session: SessionId) -> AttemptProgress;
    /// Has one that failed or was stopped go on, with `choices` for that session alone.
    retry_attempt(session: SessionId, choices: AttemptChoices) -> ();
    /// Stops and closes it. Its worktree goes too, if that holds only what was `named` to the user.
    discard_attempt(session: SessionId, named: Option<Leftovers>) -> ();

    // Sessions in git worktrees.
    worktree_offer(workspace: WorkspaceId) -> WorktreeOffer;
    stop_setup(session: SessionId) -> ();
    /// Returns once it has started.
    rerun_setup(session: SessionId) -> ();
    restore_worktree(session: SessionId) -> ();

    /// Changes nothing.
    preview_transfer(session: SessionId, transfer: Transfer) -> ApplyPlan;
    /// The diff of one of the last preview's files.
    incoming_lines(session: SessionId, file: u32) -> Vec<DiffLine>;
    /// Carries out the last preview, or changes nothing. `message` is for landing as one commit.
    confirm_transfer(session: SessionId, transfer: Transfer, message: String) -> ();
    /// Has Codex write the message for the last preview's commit.
    write_landing_message(session: SessionId) -> String;
    /// Sends the agent what git printed when the last landing failed.
    fix_landing(session: SessionId) -> ();

    /// Those of the last update, settled or not.
    conflicts(session: SessionId) -> Vec<Conflict>;
    conflict_lines(session: SessionId, path: String) -> ConflictLines;
    /// Settles one `place` of a file, or all of it. Refuses if it is no longer at `version`.
    settle_conflict(session: SessionId, path: String, version: String, place: Option<u32>, choice: ConflictChoice) -> ();
    /// Asks the session's agent to settle those that are left.
    resolve_conflicts(session: SessionId) -> ();

    /// Of the worktrees that its open sessions have.
    worktree_standings(workspace: WorkspaceId) -> Vec<Standing>;
    list_worktrees() -> Vec<ListedWorktree>;
    /// This and the next take the folder of a listed worktree.
    inspect_worktree(workspace: WorkspaceId, folder: PathBuf) -> WorktreeContents;
    discard_worktree(workspace: WorkspaceId, folder: PathBuf, named: Leftovers) -> ();

    /// Nothing if the worktree is gone, or another open session has it too.
    worktree_leftovers(session: SessionId) -> Option<Leftovers>;
    /// Refuses if the worktree holds any work but what was `named` to the user.
    remove_worktree(session: SessionId, named: Leftovers) -> ();

    schedules(workspace: WorkspaceId) -> Vec<ListedSchedule>;
    add_schedule(workspace: WorkspaceId, plan: SchedulePlan) -> ScheduleId;
    /// A run that is under way gets the new budget, and nothing else.
    edit_schedule(schedule: ScheduleId, plan: SchedulePlan) -> ();
    pause_schedule(schedule: ScheduleId, paused: bool) -> ();
    /// Returns once the run has a session. Fails while the last run goes on.
    run_schedule(schedule: ScheduleId) -> SessionId;
    /// Stops its run. The sessions of its runs stay.
    remove_schedule(schedule: ScheduleId) -> ();
    /// The next three, by the clock and the zones of the workspace's host.
    next_times(workspace: WorkspaceId, cron: String, zone: String) -> Vec<f64>;
    /// As for a session that has chosen nothing.
    workspace_access_offer(workspace: WorkspaceId) -> AccessOffer;
  }
  client {
    /// Frames begin again, from number 0.
    subscribe() -> ();
    /// Has frames carry this session's transcript, and keeps its turn alive while the client stays.
    follow(session: SessionId) -> ();
    /// Makes this client the window, and gives the layout that it left. Nothing if there is one.
    /// A remote client is a window of its own already, and gets an empty layout.
    claim_window() -> Option<Layout>;
    has_window() -> bool;
    /// Returns once the window is in front and shows `folder`. Says whether there is one.
    raise_window(folder: Option<String>) -> bool;
    /// The window's answer to the oldest `Raise`.
    raised(failure: Option<Error>) -> ();
    /// Has frames follow its active session, and stores it unless the client is remote.
    set_layout(layout: Layout) -> ();
    /// The command that began it then fails with `CANCELLED`, unless it is too late to stop.
    cancel(work: Cancellable) -> ();
    /// The end of what git has printed in the last run of `work`.
    printed(work: Cancellable) -> String;
    /// Whether closing the window now would cut anything short.
    is_at_work() -> bool;
    /// Lets all the work that this client has begun, or still begins, go on after it has left.
    detach() -> ();
    status() -> EngineStatus;
    /// Keeps the engine up as `serve` does, for as long as this client stays.
    keep_up() -> ();
    /// Stops all work, and has the engine exit once its clients have left.
    quit_engine() -> ();
    /// Has the engine exit once nothing runs, and no client on its own machine needs it.
    quit_when_idle() -> ();
    /// Returns once a client has called `quit_engine`. The caller should then leave.
    until_quit() -> ();

    /// `folder` may begin with `~`.
    folders_in(folder: String) -> crate::workspace::Folders;
    /// `folder` is canonical. One that is a workspace already is found.
    add_workspace(folder: String) -> WorkspaceId;
    /// Points a workspace, its threads and its worktrees at the new place of its folder.
    move_workspace(workspace: WorkspaceId, folder: String) -> ();
    /// Deletes nothing. Gives a workspace that is left.
    remove_workspace(workspace: WorkspaceId) -> Option<WorkspaceId>;
    sessions_of(workspace: WorkspaceId) -> Vec<SessionId>;
    /// Whether the session exists, in a workspace that has not been removed.
    lists_session(session: SessionId) -> bool;
    /// All that there are, those of removed workspaces too.
    session_ids() -> Vec<SessionId>;
    /// The one that is on show if it is this workspace's, or else the open one last worked in.
    last_session(workspace: WorkspaceId) -> Option<SessionId>;
    /// Gives the address to open.
    sign_in_with_browser(workspace: WorkspaceId) -> String;
    /// Gives the address to open.
    begin_mcp_sign_in(session: SessionId, name: String) -> String;

    new_session(workspace: WorkspaceId) -> SessionId;
    /// `setup` is kept as the workspace's set-up command.
    new_worktree_session(workspace: WorkspaceId, branch: String, base: String, setup: String) -> SessionId;
    /// These two preview and confirm a landing as loose changes.
    preview_apply(session: SessionId) -> ApplyPlan;
    apply_worktree(session: SessionId) -> ();
    /// Makes a session in a worktree that is named after `draft`, with the choices of `session`.
    worktree_for_draft(session: SessionId, draft: Draft) -> SessionId;
    /// Makes attempts that are named after `text`, and sends them nothing.
    make_attempts(workspace: WorkspaceId, text: String, plan: AttemptsPlan) -> AttemptsOutcome;
    /// The last thing that its agent has said since the last message, as Markdown.
    latest_answer(session: SessionId) -> String;
    fork(session: SessionId, point: ForkPoint) -> SessionId;
    /// Marks it as read, and gives its workspace. One that is closed stays so.
    read_session(session: SessionId) -> WorkspaceId;
    /// Marks it as open and read, and gives its workspace.
    open_session(session: SessionId) -> WorkspaceId;
    /// Stops its turn, since nobody could see it wait or fail.
    close_session(session: SessionId) -> ();
    /// Fails while the session works.
    check_idle(session: SessionId) -> ();
    delete_session(session: SessionId) -> ();
    session_root(session: SessionId) -> PathBuf;
    /// The added folder that `path` lies in, or else the root.
    folder_holding(session: SessionId, path: String) -> PathBuf;
    /// Where a file of the session's really is, for an editor on another machine.
    locate_file(session: SessionId, path: String) -> LocatedFile;
    /// Likewise for a file that Codex lists in the session's set-up, wherever it lies.
    locate_setup_file(session: SessionId, path: String) -> LocatedFile;
    /// Answers in Markdown, from a fork that is thrown away.
    answer_aside(session: SessionId, text: String) -> String;
    /// The shell's line that resumes the session's thread in a terminal.
    resume_command(session: SessionId) -> String;
    /// Lets go of its thread. Says whether another program can take it at once, or only in a minute.
    hand_over_thread(session: SessionId) -> bool;

    /// Sends a message to a session that has no turn, with `choices` for that session alone.
    /// `follow` it first: the run is stopped once no client does.
    start_run(session: SessionId, text: String, choices: Vec<Choice>) -> RunStart;
    /// Like `set_check`, and it runs after the next turn even if that changes nothing.
    require_check(session: SessionId, check: Check) -> ();
    /// Returns once the run's turn has ended, with any that a goal adds, and the check after them.
    finish_run(session: SessionId, message: BlockId) -> RunReport;
    /// Like `stop`, and returns once the turn has ended. Says whether there was anything to stop.
    stop_and_wait(session: SessionId) -> bool;
    /// The block that closes its last turn, if that changed any file. Fails while a turn runs.
    last_turn_changes(session: SessionId) -> Option<BlockId>;

    /// Like `send` and `send_draft`, but they do nothing for a `key` that the session has had.
    send_once(session: SessionId, key: String, text: String) -> ();
    send_draft_once(session: SessionId, key: String, draft: Draft, steer: bool, anyway: bool) -> Vec<DraftProblem>;

    /// The paths are absolute.
    attach_files(session: SessionId, files: Vec<PathBuf>) -> Attached;
    /// Takes base64 for one part of a file from another machine. The client makes `upload` up.
    upload_part(session: SessionId, upload: u64, offset: u64, data: String) -> ();
    /// Attaches what was uploaded, as a file of this name.
    attach_upload(session: SessionId, upload: u64, name: String) -> Attached;
    /// Sets `@selection` for an editor. `path` has to lie in the root of some open session.
    select(path: String, start_line: u32, end_line: u32) -> ();
    /// The paths and glob patterns that a session of its workspace is denied.
    denied_paths(session: SessionId) -> Vec<String>;
    entry(at: BlockRef) -> Entry;
    /// Some lines of a command's output, with their escape sequences.
    output_text(at: BlockRef, from: u32, count: u32) -> String;
    /// A Markdown file that is short enough to be rendered.
    markdown_source(session: SessionId, path: PreviewPath) -> String;
    all_schedules() -> Vec<ListedSchedule>;
    listed_sessions() -> Vec<Listed>;
    listed_session(session: SessionId) -> Listed;
    export(session: SessionId, format: ExportFormat) -> Export;
    /// The sessions that have lost part of a block.
    damage() -> Vec<Damage>;
    diagnostics() -> Diagnostics;
  }
}
