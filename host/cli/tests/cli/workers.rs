//! Tournaments through a NATS server, which each test starts on loopback.

use std::process::{Command, Stdio};

use async_nats::jetstream::consumer::pull;
use async_nats::jetstream::{self, Context};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use nkeys::KeyPair;
use serde_json::{Value, json};

use crate::background::Background;
use crate::support::Folder;
use crate::tournaments::SHORT;

/// A server and its port. The port `-1` means any that is free.
fn server(folder: &Folder, port: &str, config: &str) -> (Background, String) {
    folder.write("nats.conf", format!("jetstream {{ store_dir: nats }}\n{config}"));
    let mut command = Command::new("nats-server");
    command.args(["-c", "nats.conf", "-a", "127.0.0.1", "-p", port]);
    command.current_dir(folder.path("")).stdin(Stdio::null());
    let mut server = Background::start(command);
    let port = server.wait_for("client connections on 127.0.0.1:");
    server.wait_for("Server is ready");
    (server, port)
}

fn start(folder: &Folder, words: &str) -> Background {
    Background::start(folder.command(words))
}

fn results(tournament: Background, status: i32) -> Value {
    let ran = tournament.finish();
    assert_eq!(ran.code, Some(status), "{ran:?}");
    serde_json::from_str(&ran.out).unwrap()
}

/// Works on the server's streams directly.
fn with_streams<T>(port: &str, work: impl AsyncFnOnce(Context) -> T) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        work(jetstream::new(async_nats::connect(format!("127.0.0.1:{port}")).await.unwrap())).await
    })
}

/// A tournament of two games that are queued, and that no worker has taken.
fn queued(folder: &Folder, port: &str) -> Background {
    let words = format!("tournament idle miner --games 2 --db t --nats 127.0.0.1:{port} {SHORT}");
    let mut tournament = start(folder, &format!("{words} --json"));
    tournament.wait_for("waiting for workers");
    tournament
}

#[test]
fn killing_a_worker_the_server_and_the_tournament_changes_no_result() {
    let folder = Folder::new();
    let (nats, port) = server(&folder, "-1", "");
    let words = format!("tournament idle miner wanderer --games 40 --seed 3 {SHORT}");
    let remote = format!("{words} --db a --nats nats://127.0.0.1:{port} --json --html a.html");
    let work = format!("worker --nats nats://127.0.0.1:{port} --threads 1");
    let (mut tournament, doomed) = (start(&folder, &remote), start(&folder, &work));
    tournament.wait_for("12/120 games");
    drop((doomed, tournament));
    let (mut tournament, _worker) = (start(&folder, &remote), start(&folder, &work));
    tournament.wait_for("games");
    drop(nats);
    let (_nats, _late) = (server(&folder, &port, ""), start(&folder, &work));
    assert_eq!(results(tournament, 0), folder.json(&format!("{words} --db b --html b.html")));
    for replay in std::fs::read_dir(folder.path("b-replays")).unwrap() {
        let name = replay.unwrap().file_name().into_string().unwrap();
        assert!(
            folder.read(&format!("a-replays/{name}")) == folder.read(&format!("b-replays/{name}"))
        );
    }
}

#[test]
fn two_results_are_a_desync_and_an_outdated_worker_is_pointed_out() {
    let folder = Folder::new();
    let (_nats, port) = server(&folder, "-1", "");
    let mut tournament = queued(&folder, &port);
    with_streams(&port, async |queues| {
        let first =
            queues.get_stream("OREBIT_JOBS").await.unwrap().get_raw_message(1).await.unwrap();
        let (_, key) = first.subject.rsplit_once('.').unwrap();
        let seat = json!({"score": 0, "rank": 1, "fuel": 0, "faults": 0});
        let outcome = json!({"status": "finished", "hash": "0", "seats": [seat, seat]});
        let wrong = json!({"version": 1, "played": {"key": key, "outcome": outcome}});
        let replies = first.subject.replace("jobs", "results");
        for message in [json!("junk"), wrong] {
            let sent = queues.publish(replies.clone(), message.to_string().into());
            sent.await.unwrap().await.unwrap();
        }
    });
    tournament.wait_for("makes no sense");
    tournament.wait_for("a worker of an earlier release");
    let _worker = start(&folder, &format!("worker --nats 127.0.0.1:{port} --threads 1"));
    let results = results(tournament, 1);
    assert_eq!((&results["games"], results["desyncs"].as_array().unwrap().len()), (&json!(1), 1));
}

#[test]
fn jobs_of_another_revision_are_offered_once_and_then_wait_in_their_own_queue() {
    let folder = Folder::new();
    let (_nats, port) = server(&folder, "-1", "");
    let tournament = queued(&folder, &port);
    let mut worker = start(&folder, &format!("worker --nats 127.0.0.1:{port} --threads 1"));
    let order = |seed| {
        let id = "0".repeat(64);
        let terms = json!({"revision": "9.9.9", "pack": id, "level": "a", "settings": []});
        let job = json!({"terms": terms, "seed": seed, "seats": []});
        let order = json!({"version": 1, "tournament": id, "job": job, "limit_ms": 9});
        (format!("orebit.jobs.{id}.{seed}"), order.to_string())
    };
    assert_eq!(results(tournament, 0)["games"], 2);
    with_streams(&port, async |queues| {
        for (subject, order) in (0..50).map(order) {
            queues.publish(subject, order.into()).await.unwrap().await.unwrap();
        }
    });
    worker.wait_for("the job needs 9.9.9");
    let words = format!("tournament idle idle --games 2 --db u --nats 127.0.0.1:{port} {SHORT}");
    assert_eq!(folder.json(&words)["games"], 2);
    with_streams(&port, async |queues| {
        let jobs = queues.get_stream("OREBIT_JOBS").await.unwrap();
        let offers = jobs.consumer_info("workers").await.unwrap().delivered.consumer_sequence;
        assert!((54..60).contains(&offers), "{offers}");
        let later = queues.get_stream("OREBIT_LATER_JOBS").await.unwrap();
        assert_eq!(later.cached_info().state.messages, 50);
        assert!(later.get_raw_message(1).await.unwrap().subject.ends_with(".9-9-9"));
    });
}

#[test]
fn a_damaged_module_is_uploaded_again() {
    for damage in ["a chunk", "every chunk", "other bytes"] {
        let folder = Folder::new();
        let (_nats, port) = server(&folder, "-1", "");
        // The tournament is stopped, so that the worker is the first to see the damage.
        drop(queued(&folder, &port));
        with_streams(&port, async |queues| {
            let pack = include_bytes!("../../../runtime/builtins/levels.wasm");
            let jobs = queues.get_stream("OREBIT_JOBS").await.unwrap();
            let job = jobs.get_raw_message(1).await.unwrap().payload;
            let job: Value = serde_json::from_slice(&job).unwrap();
            let name = format!("module-{}", job["job"]["terms"]["pack"].as_str().unwrap());
            let store = queues.get_object_store("orebit").await.unwrap();
            let info = store.info(&name).await.unwrap();
            assert!(info.chunks > 1);
            let chunks = queues.get_stream("OBJ_orebit").await.unwrap();
            let purge = chunks.purge().filter(format!("$O.orebit.C.{}", info.nuid));
            match damage {
                "a chunk" => drop(purge.keep(info.chunks as u64 - 1).await.unwrap()),
                "every chunk" => drop(purge.await.unwrap()),
                _ => drop(store.put(name.as_str(), &mut &pack[1..]).await.unwrap()),
            }
        });
        let mut worker = start(&folder, &format!("worker --nats 127.0.0.1:{port}"));
        worker.wait_for("no sound copy");
        let resumed = format!("tournament --resume --db t --nats 127.0.0.1:{port} --json");
        assert_eq!(results(start(&folder, &resumed), 0)["games"], 2, "{damage}");
    }
}

#[test]
fn more_threads_than_may_wait_on_a_queue_is_no_fault() {
    for is_made_by_first_release in [false, true] {
        let folder = Folder::new();
        let (_nats, port) = server(&folder, "-1", "");
        if is_made_by_first_release {
            start(&folder, &format!("worker --nats 127.0.0.1:{port}")).wait_for("ready for games");
            with_streams(&port, async |queues| {
                let config =
                    pull::Config { durable_name: Some("workers".into()), ..Default::default() };
                queues.delete_consumer_from_stream("workers", "OREBIT_JOBS").await.ok();
                queues.create_consumer_on_stream(config, "OREBIT_JOBS").await.unwrap();
            });
        }
        let work = format!("worker --nats 127.0.0.1:{port} --threads 400");
        let mut workers = [start(&folder, &work), start(&folder, &work)];
        workers.iter_mut().for_each(|worker| drop(worker.wait_for("ready for games")));
        let words = format!("idle miner --games 2 --db t --nats 127.0.0.1:{port} {SHORT}");
        assert_eq!(folder.json(&format!("tournament {words}"))["games"], 2);
        let said = workers.map(|worker| worker.kill().err).concat();
        assert!(said.contains("played") && !said.contains("MaxWaiting"), "{said}");
    }
}

#[test]
fn an_account_may_require_sizes_and_advice_to_turn_jetstream_on_is_given_only_where_it_is_off() {
    let folder = Folder::new();
    let config = "accounts {
        sized { users: [{user: sized, password: p}], jetstream { max_file: 64MB, max_bytes_required: true } }
        few { users: [{user: few, password: p}], jetstream { max_streams: 1 } }
        without { users: [{user: plain, password: p}] }
    }";
    let (_nats, port) = server(&folder, "-1", config);
    let url = |user| format!("--nats nats://{user}:p@127.0.0.1:{port}");
    plays_through(&folder, &url("sized"));
    folder.refuses(&format!("worker {}", url("plain")), &["turn it on for this account"]);
    let few = folder.run(&format!("worker {}", url("few")));
    assert!(few.err.contains("number of streams") && !few.err.contains("turn"), "{few:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_refused_job_waits_and_a_lost_one_is_queued_again() {
    let folder = Folder::new();
    let (nats, port) = server(&folder, "-1", "");
    let url = format!("--nats 127.0.0.1:{port}");
    let mut tournament =
        start(&folder, &format!("tournament idle idle --games 2 --db t {url} {SHORT} --json"));
    let mut starved = folder.command(&format!("worker {url} --compile-memory 8"));
    starved.env("OREBIT_CACHE", folder.path("empty"));
    let starved = Background::start(starved);
    assert!(tournament.wait_for("a worker refuses").contains("8 MiB"));
    drop((starved, nats));
    std::fs::remove_dir_all(folder.path("nats")).unwrap();
    let (_nats, _worker) = (server(&folder, &port, ""), start(&folder, &format!("worker {url}")));
    assert_eq!(results(tournament, 0)["games"], 2);
}

fn plays_through(folder: &Folder, nats: &str) {
    let _worker = start(folder, &format!("worker {nats}"));
    let tournament =
        start(folder, &format!("tournament idle idle --games 2 --db t {nats} {SHORT} --json"));
    assert_eq!(results(tournament, 0)["games"], 2);
}

#[test]
fn tls_with_a_client_certificate_and_a_password() {
    let folder = Folder::new();
    folder.certify();
    let config = "tls { cert_file: leaf.pem, key_file: leaf.key, ca_file: ca.pem, verify: true }
        authorization { user: ann, password: \"p@ss\", timeout: 60 }";
    let (_nats, port) = server(&folder, "-1", &config.replace("verify", "timeout: 60, verify"));
    let tls = "--nats-ca ca.pem --nats-cert leaf.pem --nats-key leaf.key";
    let wrong = folder.run(&format!("worker --nats tls://ann:hunter2@127.0.0.1:{port} {tls}"));
    assert!(
        wrong.code == Some(2)
            && wrong.err.contains("authorization")
            && !wrong.err.contains("hunter2"),
        "{wrong:?}"
    );
    let url = format!("--nats tls://ann:p%40ss@127.0.0.1:{port}");
    folder.refuses(&format!("worker {url}"), &["certificate"]);
    plays_through(&folder, &format!("{url} {tls}"));
}

#[test]
fn a_credentials_file() {
    let token = |issuer: &KeyPair, subject: &KeyPair, mut nats: Value| {
        nats["version"] = 2.into();
        let claims = json!({"iss": issuer.public_key(), "sub": subject.public_key(), "iat": 1, "nats": nats});
        let parts = [json!({"typ": "JWT", "alg": "ed25519-nkey"}), claims];
        let body = parts.map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        format!("{body}.{}", BASE64_URL_SAFE_NO_PAD.encode(issuer.sign(body.as_bytes()).unwrap()))
    };
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let (system, account) = (KeyPair::new_account(), KeyPair::new_account());
    let limits = json!({"subs": -1, "conn": -1, "data": -1, "payload": -1, "disk_storage": -1, "streams": -1, "consumer": -1});
    let folder = Folder::new();
    folder.write("operator.jwt", token(&operator, &operator, json!({"type": "operator"})));
    let config = format!(
        "operator: operator.jwt\nresolver: MEMORY\nsystem_account: {0}\nresolver_preload {{ {0}: {1:?}, {2}: {3:?} }}",
        system.public_key(),
        token(&operator, &system, json!({"type": "account"})),
        account.public_key(),
        token(&operator, &account, json!({"type": "account", "limits": limits})),
    );
    let block = |name: &str, text: String| {
        format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n\n")
    };
    let claims = json!({"type": "user", "subs": -1, "data": -1, "payload": -1});
    folder.write(
        "user.creds",
        block("NATS USER JWT", token(&account, &user, claims))
            + &block("USER NKEY SEED", user.seed().unwrap()),
    );
    let (_nats, port) = server(&folder, "-1", &config);
    folder.refuses(&format!("worker --nats 127.0.0.1:{port}"), &["authorization"]);
    plays_through(&folder, &format!("--nats 127.0.0.1:{port} --nats-creds user.creds"));
}
