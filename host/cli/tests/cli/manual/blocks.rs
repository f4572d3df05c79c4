//! What is done with each kind of block.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::REPO;
use super::page::Page;
use super::shell::{Shell, Step};

/// Does the page's blocks in order, up to the first that fails.
pub fn follow(page: &Page) -> Result<()> {
    let mut shell = Shell::new()?;
    for (index, (fence, block)) in page.blocks.iter().enumerate() {
        one(page, index, &mut shell).with_context(|| format!("{} (`{fence}`)", block.place))?;
    }
    shell.finish().context(page.name.clone())
}

fn one(page: &Page, index: usize, shell: &mut Shell) -> Result<()> {
    let (fence, text) = (&page.blocks[index].0, &page.blocks[index].1.text);
    let (language, mark) = fence.split_once(' ').unwrap_or((fence, ""));
    let (key, value) = mark.split_once('=').unwrap_or((mark, ""));
    match (language, key) {
        ("sh", "install") => {}
        ("sh" | "console", "" | "until") => {
            let steps = if language == "sh" { Step::script(text) } else { Step::session(text) }?;
            for step in steps {
                let until = Some(value).filter(|word| !word.is_empty());
                shell.run(&step, until).with_context(|| format!("`{}`", step.command))?;
            }
        }
        ("json", "") => {
            let start = shell.printed.find(['{', '[']).context("no JSON was printed")?;
            let mut values =
                serde_json::Deserializer::from_str(&shell.printed[start..]).into_iter();
            let printed = values.next().context("no JSON was printed")??;
            same_shape(&serde_json::from_str(text)?, &printed, "")?;
        }
        ("text", "") => {
            let is_command = |line: &str| line.starts_with("$ ") || line.starts_with("orebit ");
            ensure!(!text.lines().any(is_command), "it holds a command: make it `sh` or `console`");
        }
        (_, "file" | "append") => {
            let top = value.split('/').next().unwrap_or(value);
            let used = page.blocks[index + 1..].iter().any(|(fence, later)| {
                let builds_it = top == "src"
                    && ["cargo test", "orebit compare ."].iter().any(|it| later.text.contains(it));
                matches!(&**fence, "sh" | "console") && (later.text.contains(top) || builds_it)
            });
            ensure!(used, "no later command uses {value}");
            let path = shell.folder()?.join(value);
            let file = if key == "file" {
                File::create(path)
            } else {
                File::options().append(true).open(path)
            };
            file?.write_all(text.as_bytes())?;
        }
        (_, "from") => {
            let source = fs::read_to_string(shell.folder()?.join(value))
                .or_else(|_| fs::read_to_string(Path::new(REPO).join(value)))?;
            let flat = |code: &str| code.split_whitespace().collect::<String>();
            ensure!(flat(&source).contains(&flat(text)), "it is not part of {value}");
        }
        (_, "tested-by") => {
            let test = fs::read_to_string(Path::new(REPO).join(value))?;
            ensure!(test.contains(&format!("{}\")", page.name)), "{value} does not read this page");
        }
        _ => bail!("nothing covers this block: see host/cli/tests/cli/manual/mod.rs"),
    }
    Ok(())
}

fn same_shape(shown: &Value, printed: &Value, path: &str) -> Result<()> {
    let same_type = std::mem::discriminant(shown) == std::mem::discriminant(printed);
    ensure!(same_type, "the page has {shown} as {path}, where the command printed {printed}");
    for (key, field) in shown.as_object().into_iter().flatten() {
        let found = printed.get(key).with_context(|| format!("{path}.{key} was not printed"))?;
        same_shape(field, found, &format!("{path}.{key}"))?;
    }
    for (index, item) in shown.as_array().into_iter().flatten().enumerate() {
        same_shape(item, &printed[index], &format!("{path}[{index}]"))?;
    }
    Ok(())
}
