//! What the first revision's worlds and scripts are kept from.

use std::sync::{Arc, Mutex};

use orebit_core::abi::*;
use orebit_core::*;

use crate::scripts::*;
use crate::stage::*;

#[test]
fn a_world_of_the_first_revision_knows_no_later_op() {
    let mut world = Stage::new("a").world;
    for op in [Op::Aim, Op::Hurt, Op::Heal, Op::SetStatus, Op::SetKind, Op::SetValue, Op::Refuse] {
        for sender in [ONE, Sender::Level] {
            let stray = Node { size: Pos::new(1, 1), ..Node::new(op) };
            assert_eq!(world.submit(sender, Queue::Tick, &[stray]), Err(Rejection::UnknownOp));
        }
        let allowed = check(ONE, Queue::Tick, &[Node::new(op)]);
        assert_eq!(allowed, if op == Op::Aim { Ok(()) } else { Err(Rejection::Forbidden) });
    }
}

#[test]
fn later_rules_need_the_later_revision_and_can_be_left_out() {
    let first = rules(4, 4);
    assert_eq!(first.encode(), first.encode_first_revision());
    let changes: [fn(&mut Rules); 5] = [
        |rules| rules.resolves = true,
        |rules| rules.work_per_tick = 1,
        |rules| rules.verbs[0].ignores_cover = true,
        |rules| rules.kinds[0].appearance = Appearance::picture(&"#o+.#o+. ".repeat(8)).unwrap(),
        with_teams,
    ];
    for change in changes {
        let mut rules = first.clone();
        change(&mut rules);
        assert!(rules.check().unwrap_err().to_string().contains("set `revision` to 2"));
        rules.revision = 2;
        assert_eq!(Rules::decode(&rules.encode()).as_ref(), Ok(&rules));
        assert_eq!(rules.encode_first_revision(), first.encode());
    }
}

#[test]
fn a_guest_reads_the_rules_of_a_revision_that_a_host_refuses() {
    let mut rules = rules(4, 4);
    rules.revision = 3;
    let later_sprite = RuleRecord { table: 1, row: 0, tag: 64, value: 200 };
    assert!(Rules::decode(&rules.encode()).is_err());
    let bytes = [&rules.encode(), bytemuck::bytes_of(&later_sprite)].concat();
    assert_eq!(Rules::decode_known(&bytes), Ok(rules));
}

#[test]
fn names_and_reasons_are_checked() {
    for (words, is_valid) in
        [("it's shut, é", true), ("", false), ("two\nlines", false), ("\x1b[2J", false)]
    {
        let mut rules = Rules::default();
        rules.revision = 2;
        rules.refusals = vec![RefusalSpec::new(words)];
        assert_eq!(rules.check().is_ok(), is_valid, "{words:?}");
    }
}

#[test]
fn the_first_interface_is_shown_only_its_own_records_events_and_reasons() {
    let mut rules = rules(4, 1);
    revise(&mut rules);
    let prepare = Command::bundle([
        Node::spawn(BOT, Seat(1), Pos::new(0, 0), 0, 0),
        Node::set_status(EntityId::NEWEST, STUNNED, None),
        Node::set_value(Seat::LEVEL, ROUND, 3),
    ]);
    let level = taped(
        &rules,
        &vec![vec![(Sender::Level, prepare.nodes().into())]],
        Sender::Level,
        Seen::default(),
    );
    let shown = Arc::new(Mutex::new(Vec::new()));
    let notes = shown.clone();
    let bot = script(move |entry, _, call| {
        if entry == Entry::Tick {
            for bytes in [call.observation(), call.observation_v2()] {
                let seen = Observation::parse(bytes).unwrap();
                let reason = seen.failures.first().and_then(Failure::reason);
                let has_status =
                    seen.events.iter().any(|it| it.kind() == Some(EventKind::StatusSet));
                let lists = (seen.statuses.len(), seen.value(Seat::LEVEL, ROUND));
                notes.lock().unwrap().push((seen.header.flags, has_status, reason, lists));
            }
            let id = Observation::parse(call.observation()).unwrap().entities[0].id;
            call.submit(0, Command::from(Node::go(id, Dir::East)).bytes());
        }
        Ok(())
    });
    let plan = Plan::new(&spec(), 1).ticks(2);
    record(&mut Match::start(plan, level, vec![Entrant::new("bot", bot)]).unwrap(), |_| {});
    let expected = [
        (1, false, None, (0, 0)),
        (9, true, None, (1, 3)),
        (0, false, Some(Reason::NotAllowed), (0, 0)),
        (8, false, Some(Reason::Prevented), (1, 3)),
    ];
    assert_eq!(*shown.lock().unwrap(), expected);
}

#[test]
fn a_pack_that_uses_nothing_new_lists_its_levels_as_the_first_release_did() {
    let mut later = spec();
    later.takes_map = true;
    later.demo_bots = vec!["idle".into()];
    let [plain, extended] = [spec(), later.clone()].map(|it| LevelSpec::encode_pack(vec![it]));
    assert!(extended.starts_with(&plain) && extended.len() > plain.len());
    assert_eq!(LevelSpec::decode_pack(&extended), Ok(vec![later]));
    assert!(LevelSpec::decode_pack(&extended[..plain.len() + 16]).is_err());
}
