use super::*;

#[test]
fn a_change_is_traced_to_its_turn_through_a_move_and_past_the_users_edits() {
    let project = Project::new("seq 6 > a; printf '\\0one' > logo; echo x > doomed");
    let first = project.turn("sed -i s/2/two/ a; printf '\\0two' > logo");
    project.run("sed -i s/4/mine/ a");
    let second = project.turn("mv a b; sed -i s/6/six/ b; rm doomed; printf '\\0' > icon");
    project.run("printf '\\0mine' > icon");
    let store = &project.store;
    let history = store.history(&[(first, 1), (second, 2)], |&turn, _| turn).unwrap();

    let now = fs::read(project.root.join("b")).unwrap();
    let blame = store.blame(&history, "b", b"1\n2\n3\n4\n5\n6\n", &now).unwrap();
    let credited = [None, Some(1), None, None, None, Some(2)];
    assert_eq!((&blame.added[..], &blame.removed[..]), (&credited[..], &credited[..]));
    let as_new = store.blame(&history, "b", b"", &now).unwrap();
    assert_eq!(as_new.added, [2, 1, 2, 2, 2, 2].map(Some));

    let last = |path| store.last_change(&history, &project.root, path).unwrap();
    assert_eq!(["logo", "doomed", "icon", "other"].map(last), [Some(1), Some(2), None, None]);
}
