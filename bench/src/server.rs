//! `orebit serve` with a crowd of real clients on loopback, all on one thread of this process.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use futures_util::stream::FuturesUnordered;
use futures_util::{SinkExt, StreamExt};
use orebit_protocol::{Client, Identity, Module, Notice, SOCKET_PATH, SyncMode};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use crate::release::Release;
use crate::table::{Table, Target};

const CLIENTS: usize = 500;
/// Creatures would thin out the fleets.
const WORLD: &str = "--set bots=20 --set wildlife=0";
const RATE: f64 = 20.0;
/// Long enough to hold a snapshot.
const MEASURED: Duration = Duration::from_secs(62);
const JOINING_TIME: Duration = Duration::from_secs(120);

/// What a client has seen so far.
#[derive(Clone, Copy, Default)]
struct ClientStats {
    is_playing: bool,
    bytes: usize,
    tick: u64,
    bots: usize,
}

struct Figures {
    on_time: f64,
    mean_seconds: f64,
    rate: f64,
    bots: usize,
    /// For seat 1, in the middle of the map.
    bytes_per_tick: f64,
    log_bytes_per_second: f64,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub fn crowd(table: &mut Table) -> anyhow::Result<()> {
    let release = Release::current()?;
    let many = measure(&release, "wanderer", CLIENTS, "--threads 1")?;
    many.print(table, &format!("{CLIENTS} clients of `wanderer`"), Target::AtLeast(99.0));
    let ratio = many.bytes_per_tick
        / measure(&release, "wanderer", CLIENTS / 10, "--threads 1")?.bytes_per_tick;
    table.row("Those bytes, against a tenth of the players", ratio, "×", Target::AtMost(1.1));
    Ok(())
}

/// With bots that think, and so take most of each tick themselves.
pub fn miners(table: &mut Table) -> anyhow::Result<()> {
    for (clients, target) in [(200, Target::None), (CLIENTS, Target::AtLeast(99.0))] {
        let figures = measure(&Release::current()?, "miner", clients, "--threads 2")?;
        figures.print(table, &format!("{clients} clients of `miner`, two threads"), target);
    }
    Ok(())
}

/// Its `miner` takes more memory than 500 may by default.
pub fn first_miners(table: &mut Table) -> anyhow::Result<()> {
    let figures =
        measure(&Release::first()?, "miner", CLIENTS, "--threads 2 --script-memory 16384")?;
    figures.print(
        table,
        &format!("{CLIENTS} clients of the first release's `miner`"),
        Target::None,
    );
    Ok(())
}

impl Figures {
    fn print(&self, table: &mut Table, title: &str, target: Target) {
        let title = format!("Server, {title}: ticks inside their 50 ms");
        table.row(&title, self.on_time * 100.0, "%", target);
        for (measure, figure, unit) in [
            ("Its mean tick, from due to sent", self.mean_seconds * 1e3, " ms"),
            ("Its ticks a second", self.rate, ""),
            ("Its bots at the end", self.bots as f64, ""),
            ("Its log's growth", self.log_bytes_per_second / 1024.0, " KiB/s"),
            ("One client's bytes a tick", self.bytes_per_tick, ""),
        ] {
            table.row(measure, figure, unit, Target::None);
        }
    }
}

/// A release's server, with its own build of a bot. One that builds more keeps to 20.
fn measure(release: &Release, bot: &str, clients: usize, flags: &str) -> anyhow::Result<Figures> {
    let wasm = std::fs::read(release.source.join(format!("host/runtime/builtins/{bot}.wasm")))?;
    let mut module = Module::new(bot, wasm);
    module.params.extend((bot == "miner").then(|| ("fleet".into(), "20".into())));
    let folder = tempfile::tempdir()?;
    let mut serve = Command::new(&release.orebit);
    let words = format!("serve --listen 127.0.0.1:0 --seed 1 {WORLD} {flags}");
    serve.args(words.split(' ')).current_dir(&folder);
    let mut server = Server(serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let lines = BufReader::new(server.0.stdout.as_mut().context("it has no output")?).lines();
    let address = lines.map_while(Result::ok).find_map(|line| {
        Some(line.strip_prefix("Listening on http://")?.trim_end_matches('/').to_owned())
    });
    let address = address.context("the server did not start")?;

    let all_stats = vec![Cell::new(ClientStats::default()); clients];
    let mut players: FuturesUnordered<_> =
        (0..clients).map(|index| play(&address, index, &module, &all_stats)).collect();
    let watch = async {
        let start = Instant::now();
        while !all_stats.iter().all(|stats| stats.get().is_playing) {
            ensure!(start.elapsed() < JOINING_TIME, "the clients took too long to join");
            sleep(Duration::from_millis(100)).await;
        }
        let start = Instant::now();
        let before = metrics(&address)?;
        let first = all_stats[0].get();
        sleep(MEASURED).await;
        let seconds = start.elapsed().as_secs_f64();
        let after = metrics(&address)?;
        let last = all_stats[0].get();
        let change = |name: &str| anyhow::Ok(metric(&after, name)? - metric(&before, name)?);
        let ticks = change("tick_seconds_count")?;
        Ok(Figures {
            // A tick that the clock gave up on was not on time either.
            on_time: change("tick_seconds_bucket{le=\"0.05\"}")?
                / ticks.max((seconds * RATE).floor()),
            mean_seconds: change("tick_seconds_sum")? / ticks,
            rate: ticks / seconds,
            bots: all_stats.iter().map(|stats| stats.get().bots).sum(),
            bytes_per_tick: (last.bytes - first.bytes) as f64 / (last.tick - first.tick) as f64,
            log_bytes_per_second: change("log_bytes")? / seconds,
        })
    };
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        tokio::select! {
            figures = watch => figures,
            Some(Err(error)) = players.next() => Err(error),
        }
    })
}

/// Joins after the client before it, uploads the bot, and keeps up with the world.
async fn play(
    address: &str,
    index: usize,
    module: &Module,
    all_stats: &[Cell<ClientStats>],
) -> anyhow::Result<()> {
    // The first has seat 1. The rest come in waves, or the server would refuse some uploads.
    let leader = index.checked_sub(1).map(|before| before.saturating_sub(100));
    while leader.is_some_and(|leader| !all_stats[leader].get().is_playing) {
        sleep(Duration::from_millis(20)).await;
    }
    let url = format!("ws://{address}{SOCKET_PATH}");
    let config = WebSocketConfig::default();
    let config = Some(config.read_buffer_size(4096));
    let (mut socket, _) = tokio_tungstenite::connect_async_with_config(url, config, true).await?;
    let identity = Identity::newcomer(&format!("player-{index}"), None);
    let mut client = Client::new(identity, SyncMode::Predicted, (index as u128).to_le_bytes());
    client.connected();
    client.upload(module.clone());
    let start = Instant::now();
    let mut stats = ClientStats::default();
    loop {
        for packet in client.transmit(start.elapsed()).chunks(64 << 10) {
            socket.send(Message::binary(packet.to_vec())).await?;
        }
        let message = timeout(JOINING_TIME, socket.next()).await?.context("the server hung up")?;
        let bytes = message?.into_data();
        client.receive(start.elapsed(), &bytes)?;
        for notice in client.notices() {
            match notice {
                Notice::Loaded(_) => stats.is_playing = true,
                Notice::Text(why) if why.contains("unloaded") => bail!("client {index}: {why}"),
                Notice::Refused(why) | Notice::Goodbye(_, why) => bail!("client {index}: {why}"),
                _ => {}
            }
        }
        if let Some(about) = client.about().filter(|_| client.tick().is_multiple_of(20)) {
            let own = client.entities().filter(|entity| entity.owner == about.seat);
            stats.bots = own.filter(|it| about.rules.kinds[usize::from(it.kind.0)].unit).count();
        }
        stats.bytes += bytes.len();
        stats.tick = client.tick();
        all_stats[index].set(stats);
    }
}

fn metrics(address: &str) -> anyhow::Result<String> {
    let mut stream = TcpStream::connect(address)?;
    let mut text = String::new();
    stream.set_read_timeout(Some(Duration::from_secs(10)))?;
    stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
    stream.read_to_string(&mut text)?;
    Ok(text)
}

fn metric(text: &str, name: &str) -> anyhow::Result<f64> {
    let value = text.lines().find_map(|line| line.strip_prefix(&format!("orebit_{name} ")));
    Ok(value.with_context(|| format!("there is no metric `{name}`"))?.parse()?)
}
