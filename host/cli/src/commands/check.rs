//! `orebit check`.

use orebit_core::abi::Printable;
use serde_json::json;

use crate::{Status, lineup, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The bot
    #[arg(value_name = "BOT")]
    bot: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let bot = lineup::load_bot(&lineup::sandbox()?, &arguments.bot)?;
    let info = bot.program.info();
    let hash: String = bot.program.code().hash().iter().map(|byte| format!("{byte:02x}")).collect();
    if arguments.json {
        output::json(&json!({
            "name": bot.name, "valid": true, "hash": hash, "bytes": info.bytes,
            "functions": info.functions, "imports": info.imports, "exports": info.exports,
        }))?;
    } else {
        let list = |names: &[String]| {
            if names.is_empty() { "none".into() } else { Printable(&names.join(", ")).to_string() }
        };
        output::result(format_args!(
            "{} is a valid bot\n  size:    {} bytes, {} function(s)\n  hash:    {hash}\n  imports: {}\n  exports: {}",
            Printable(&bot.name),
            info.bytes,
            info.functions,
            list(&info.imports),
            list(&info.exports),
        ))?;
    }
    Ok(Status::Done)
}
