//! `orebit worker`.

use anyhow::Context;

use crate::arena::{self, AdmissionArguments, NatsArguments, ThreadArguments};
use crate::{Status, lineup};

#[derive(clap::Args)]
#[command(mut_arg("nats", |nats| nats.required(true)))]
pub struct Arguments {
    #[command(flatten)]
    nats: NatsArguments,
    #[command(flatten)]
    threads: ThreadArguments,
    #[command(flatten)]
    caps: AdmissionArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let nats = arguments.nats.connect()?.context("give --nats URL")?;
    let (sandbox, admission) = (lineup::sandbox()?, arguments.caps.admission()?);
    let threads = arguments.threads.count();
    arena::with_progress(|listener| nats.work(&sandbox, &admission, threads, listener))?;
    Ok(Status::Done)
}
