//! The function that carries out each command. The compiler checks that every command has one, and
//! that it gives what the command's table says.

use std::pin::Pin;

use lectern_model::{Code, Command, Result, outputs};
use serde::Serialize;
use serde_json::Value;

use crate::hub::{ClientId, Engine};

macro_rules! handlers {
    (
        flows { $($flow_module:ident::$flow:ident($($flow_arg:ident),*);)* }
        jobs { $($job_module:ident::$job:ident($($job_arg:ident),*);)* }
        for_client { $($own:ident($($own_arg:ident),*);)* }
    ) => {
        fn dispatch(engine: &Engine, client: ClientId, command: Command) -> Running<'_> {
            match command {
                $(Command::$flow { $($flow_arg),* } => {
                    start::<outputs::$flow, _>(move || crate::$flow_module::$flow(engine, $($flow_arg),*))
                })*
                $(Command::$job { $($job_arg),* } => start::<outputs::$job, _>(move || {
                    engine.with(move |hub| crate::$job_module::$job(hub, $($job_arg),*))
                }),)*
                $(Command::$own { $($own_arg),* } => start::<outputs::$own, _>(move || {
                    engine.with(move |hub| hub.$own(client, $($own_arg),*))
                }),)*
            }
        }
    };
}

type Running<'a> = Pin<Box<dyn Future<Output = Result<Value>> + Send + 'a>>;

pub async fn run(engine: Engine, client: ClientId, command: Value) -> Result<Value> {
    let name = command["name"].clone();
    let command = serde_json::from_value(command);
    dispatch(
        &engine,
        client,
        command.map_err(|e| Code::BadRequest.because(format!("{name}: {e}")))?,
    )
    .await
}

/// Takes a closure, so that `dispatch` does not hold every command's future on its stack.
fn start<'a, T: Serialize, F: Future<Output = Result<T>> + Send + 'a>(
    flow: impl FnOnce() -> F + Send + 'a,
) -> Running<'a> {
    Box::pin(
        async move { serde_json::to_value(flow().await?).map_err(|e| Code::Internal.because(e)) },
    )
}

handlers! {
    flows {
        actions::suggested_lines(session);
        actions::run_action(session, name, size);
        actions::send_action_failure(terminal);
        attachments::attach_files(session, files);
        attachments::attach_upload(session, upload, name);
        attachments::upload_part(session, upload, offset, data);
        attempts::start_attempts(session, draft, plan, anyway);
        attempts::make_attempts(workspace, text, plan);
        attempts::add_attempt(session, choices);
        attempts::send_to_attempts(session, draft, anyway);
        attempts::latest_answer(session);
        attempts::retry_attempt(session, choices);
        attempts::discard_attempt(session, named);
        backend::restart_backend(workspace);
        backend::sign_in_with_key(workspace, key);
        backend::cancel_sign_in(workspace);
        backend::trust_folder(at);
        backend::sign_in_with_browser(workspace);
        branching::plan_fork(session, point);
        branching::fork(session, point);
        browsing::folders_in(folder);
        cancelling::cancel(work);
        changes::changed_files(session, scope);
        changes::open_changes(session, scope);
        changes::changing_turns(session);
        changes::diff_shapes(list, diffs);
        changes::diff_rows(list, diff, from, count);
        changes::hunk_origins(list, diff);
        changes::undone_changes(list, ignore_whitespace);
        changes::image_sides(list, path);
        changes::set_viewed(list, path, viewed);
        changes::base_branches(session);
        changes::set_base_branch(session, branch);
        changes::can_undo(session, block);
        changes::preview_undo(session, target);
        changes::confirm_undo(preview, paths);
        changes::list_folder(session, folder, with_ignored);
        changes::filter_files(session, query);
        changes::first_change(session, since);
        checks::run_check(session);
        checks::send_check_failure(session);
        comments::line_comments(session);
        comments::add_line_comment(session, lines, text);
        comments::edit_line_comment(session, id, text);
        comments::remove_line_comments(session, ids);
        comments::send_line_comments(session);
        committing::open_commit(session, place);
        committing::close_commit(view);
        committing::commit_rows(view, file, expanded, from, count);
        committing::write_commit_message(view, choices, amend);
        committing::commit(view, choices, message, amend);
        committing::ask_to_fix_commit(session);
        committing::undo_commit(view);
        composer::draft(session);
        composer::save_draft(session, draft);
        composer::preview_draft(session, text);
        composer::send_draft(session, draft, steer, anyway);
        composer::send_once(session, key, text);
        composer::send_draft_once(session, key, draft, steer, anyway);
        composer::message_before(session, before);
        composer::adjacent_message(session, from, after);
        composer::suggest(session, before);
        composer::prompts(session);
        composer::prompt_text(session, name);
        composer::set_selection(session, path, start_line, end_line);
        composer::choose(session, choice);
        composer::codex_offer(workspace);
        composer::rate_limits(workspace);
        composer::select(path, start_line, end_line);
        details::block_details(at);
        details::patch_lines(at, file);
        details::output_text(at, from, count);
        details::set_open(session, key, open);
        details::unfold(at);
        proposals::findings(session);
        proposals::fix_finding(at);
        proposals::implement_plan(at, session);
        details::set_place(session, place);
        details::entry(at);
        diagnostics::diagnostics();
        export::listed_sessions();
        export::export(session, format);
        export::damage();
        lifetime::is_at_work();
        lifetime::status();
        lifetime::quit_engine();
        lifetime::until_quit();
        service::uptime(workspace);
        service::stay_up(workspace);
        work::running_work();
        images::attach_image(session, data);
        images::image_url(session, name);
        launches::raise_window(folder);
        leftovers::stop_leftover(at);
        links::link_runs(session, runs);
        links::resolve_link(session, reference, cwd, at, hover);
        links::preview_file(session, path, position);
        links::preview_lines(session, path, first, count, query);
        links::preview_snippet(session, path, position);
        links::locate_file(session, path);
        links::markdown_source(session, path);
        links::find_in_file(session, path, query);
        palette::palette_files(session, query);
        progress::printed(work);
        pull_requests::pull_request(session);
        pull_requests::draft_pull_request(session, base);
        pull_requests::create_pull_request(session, base, text, draft);
        pull_requests::pull_request_threads(session);
        pull_requests::send_pull_request_threads(session, threads);
        pull_requests::send_failing_checks(session);
        runs::start_run(session, text, choices);
        runs::finish_run(session, message);
        runs::stop_and_wait(session);
        runs::last_turn_changes(session);
        search::find_in_session(session, text);
        schedules::add_schedule(workspace, plan);
        schedules::edit_schedule(schedule, plan);
        schedules::next_times(workspace, cron, zone);
        search::search_sessions(text, filter, limit);
        search::index_again(session);
        sessions::dismiss_session(session);
        sessions::session_ids();
        sessions::pin_session(session, pinned);
        sessions::delete_session(session);
        terminals::open_terminal(session, size);
        terminals::replay_terminal(terminal);
        terminals::read_terminal(terminal, from, ahead);
        terminals::write_terminal(terminal, bytes);
        terminals::terminal_folder(terminal);
        terminals::terminal_programs();
        setup::mcp_servers(session);
        setup::mcp_status(session, name);
        setup::plugin_mcp_statuses(session);
        setup::read_pasted_servers(pasted);
        setup::save_mcp_server(session, form);
        setup::enable_mcp_server(session, name, enabled);
        setup::remove_mcp_server(session, name, version);
        setup::reload_mcp_servers(session);
        setup::begin_mcp_sign_in(session, name);
        setup::finish_mcp_sign_in(session, name);
        setup::all_skills(session);
        setup::skill_text(session, path);
        setup::enable_skill(session, path, enabled);
        setup::create_skill(session, skill);
        setup::enable_plugin(session, id, enabled);
        setup::instructions(session);
        setup::instruction_text(session, path);
        setup::locate_setup_file(session, path);
        setup::reload_instructions(session);
        setup::draft_instructions(session);
        setup::rules(session);
        setup::revoke_rule(session, path, rule);
        setup::revoke_tool_approval(session, key);
        setup::check_rules(session, line);
        setup::hooks(session);
        setup::trust_hook(session, key, hash);
        setup::access_report(session);
        setup::set_default_access(session, id);
        setup::set_trust(session, trusted);
        setup::add_folder(session, path);
        setup::remove_folder(session, path);
        setup::account_report(workspace);
        setup::sign_in_with_code(workspace);
        setup::switch_account(workspace, to);
        setup::sign_out(workspace);
        syncing::list_branches(session);
        syncing::switch_branch(session, name, kind);
        syncing::fetch(session);
        syncing::pull(session, from, strategy);
        syncing::abort_merge(session);
        syncing::plan_push(session, to);
        syncing::push(session, push, lease);
        starting::empty_sessions(workspace);
        starting::worktree_for_draft(session, draft);
        threads::access_offer(session);
        threads::workspace_access_offer(workspace);
        threads::list_threads(workspace, cursor);
        threads::session_for_thread(workspace, thread);
        threads::retry_import(session);
        asking::answer_aside(session, text);
        threads::archive_thread(session);
        threads::delete_thread(session);
        threads::reconnect(session);
        threads::replace_lost_thread(session);
        threads::resume_command(session);
        threads::hand_over_thread(session);
        threads::denied_paths(session);
        titles::rename_session(session, title);
        titles::suggest_title(session);
        turns::send(session, text);
        turns::waiting_request(session);
        turns::retry_message(at);
        turns::retry_turn(at);
        turns::start_new_thread(at);
        turns::remove_queued(session, id);
        turns::resume_queue(session);
        turns::wait_for_limit(at);
        turns::set_goal(session, objective, token_budget);
        turns::pause_goal(session);
        turns::resume_goal(session);
        turns::clear_goal(session);
        turns::take_queued(session, id);
        user_commands::run_user_command(session, line);
        workspaces::move_workspace(workspace, folder);
        worktrees::worktree_offer(workspace);
        worktrees::restore_worktree(session);
        worktrees::rerun_setup(session);
        landing::preview_apply(session);
        landing::preview_transfer(session, transfer);
        landing::incoming_lines(session, file);
        landing::apply_worktree(session);
        landing::confirm_transfer(session, transfer, message);
        landing::write_landing_message(session);
        landing::fix_landing(session);
        landing::conflicts(session);
        landing::conflict_lines(session, path);
        landing::settle_conflict(session, path, version, place, choice);
        landing::resolve_conflicts(session);
        landing::worktree_standings(workspace);
        landing::list_worktrees();
        landing::inspect_worktree(workspace, folder);
        landing::discard_worktree(workspace, folder, named);
        worktrees::worktree_leftovers(session);
        worktrees::remove_worktree(session, named);
        worktrees::new_worktree_session(workspace, branch, base, setup);
    }
    jobs {
        attempts::attempt_progress(session);
        actions::workspace_lines(workspace);
        actions::set_workspace_lines(workspace, lines);
        askpass::answer_askpass(id, answer);
        checks::set_check(session, check);
        checks::require_check(session, check);
        checks::stop_check(session);
        slots::start_now(session);
        export::listed_session(session);
        lifetime::quit_when_idle();
        work::detach();
        schedules::schedules(workspace);
        schedules::all_schedules();
        schedules::pause_schedule(schedule, paused);
        schedules::run_schedule(schedule);
        schedules::remove_schedule(schedule);
        sessions::new_session(workspace);
        turns::cancel_limit_wait(session);
        sessions::open_session(session);
        sessions::read_session(session);
        sessions::close_session(session);
        sessions::session_root(session);
        roots::folder_holding(session, path);
        terminals::resize_terminal(terminal, size);
        terminals::stop_terminal(terminal);
        terminals::close_terminal(terminal);
        starting::renew_session(session);
        threads::check_idle(session);
        turns::stop(session);
        turns::answer(at, answer);
        turns::steer_queued(session, id);
        workspaces::add_workspace(folder);
        workspaces::remove_workspace(workspace);
        workspaces::sessions_of(workspace);
        workspaces::lists_session(session);
        workspaces::last_session(workspace);
        worktrees::stop_setup(session);
    }
    for_client {
        acknowledge();
        claim_window();
        follow(session);
        has_window();
        keep_up();
        load_page(session, parent, span);
        raised(failure);
        set_focused(focused);
        set_folding(folds);
        set_layout(layout);
        subscribe();
    }
}
