//! The README and the pages in `docs/`, done as a reader would do them.
//!
//! Each page runs from top to bottom in an empty folder, with `orebit` on the `PATH`. The words
//! after a block's opening fence say what to do with it, and a block that fits no row fails.
//!
//! | Fence | The block |
//! |---|---|
//! | `sh` | is run by bash. Each command must exit with 0, or as its comment `# exits 1` says. `cd` and variables carry over. |
//! | `console` | is the same, with commands after `$ `, their input after `> `, and their whole output. `...` stands for any text, or any lines. |
//! | `json` | has only fields that the last command printed, with the same types |
//! | `LANGUAGE file=PATH`, `append=PATH` | is written to that file, which a later command must use |
//! | `LANGUAGE from=PATH` | is part of a file that tests compile: one in the page's folder, or in the repository |
//! | `LANGUAGE tested-by=PATH` | is left to a test in that file, which must read the page |
//! | `text` | is an illustration of output or data, with no commands, and is not checked |
//! | `sh install` | installs something, and is not run |
//!
//! The test and benchmark commands in `shell::NOT_RUN` are not run either. Commands in an HTML
//! comment that starts with `run:` are run unseen, to do what the prose says. `$REPO` is the checkout.
//!
//! **Commands that keep running.** `serve`, `view`, `playground`, `dev`, `worker` and `nats-server` need no mark.
//! Each starts in the background, is waited for until it is ready, and is stopped when the page
//! ends or starts it again. Give any other a block of its own, `sh until=WORD`, with a word that it
//! prints when ready. A server gets a free port on loopback, and later addresses such as
//! `127.0.0.1:PORT`, `localhost:PORT` or `HOST:PORT` are sent there. No other address may be used.
//!
//! In the prose, the commands, flags, repository paths and links must exist.
//!
//! To run one page: `OREBIT_PAGE=console cargo test --workspace --test cli manual`.
#![cfg(unix)]

mod blocks;
mod page;
mod process;
mod prose;
mod shell;

use page::Page;

const REPO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Checks the chosen pages, and fails with all that is wrong.
fn check(faults_of: impl Fn(&Page) -> Vec<String>) {
    let chosen = std::env::var("OREBIT_PAGE").unwrap_or_default();
    let mut pages = Page::all();
    pages.retain(|page| page.name.contains(&chosen));
    assert!(!pages.is_empty(), "no page's name holds `{chosen}`");
    let faults: Vec<_> = pages.iter().flat_map(faults_of).collect();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

// One page at a time, since projects of one name would share their files in the target folder.
#[test]
fn every_block_does_what_its_page_says() {
    check(|page| blocks::follow(page).err().iter().map(|error| format!("{error:#}")).collect());
}

#[test]
fn the_commands_flags_paths_and_links_in_the_prose_exist() {
    let help = prose::Help::read();
    check(|page| prose::faults(page, &help));
}

#[test]
fn the_readme_names_every_page_and_one_page_every_command() {
    let pages = Page::all();
    let (readme, docs) = pages.split_first().unwrap();
    for page in docs {
        assert!(readme.links.iter().any(|link| link.text == page.name), "{}", page.name);
    }
    let commands = Page::read("docs/tools.md");
    for command in prose::Help::read().commands() {
        let start = format!("orebit {command}");
        assert!(commands.code.iter().any(|code| code.text.starts_with(&start)), "{start}");
    }
}

#[test]
fn a_page_that_is_wrong_fails() {
    let help = prose::Help::read();
    for (text, fault) in [
        ("```python\n1\n```", "nothing covers"),
        ("    orebit levels", "nothing covers"),
        ("```text\n$ orebit levels\n```", "holds a command"),
        ("```sh\ntrue\norebit levls\n```", "should exit with 0"),
        ("```sh\ntrue # exits 1\n```", "should exit with 1"),
        ("```sh\norebit view gone.orb\n```", "ended before it was ready"),
        ("```sh\necho 127.0.0.1:80\n```", "no server of this page"),
        ("```sh\necho https://example.org\n```", "no server of this page"),
        ("```console\n$ cat\n> one\n> two\none\n```", "prints something else"),
        ("```sh\necho '{\"a\": [1]}'\n```\n```json\n{\"a\": [\"1\"]}\n```", "a[0]"),
        ("```toml file=a.toml\n```\n```sh\ntrue\n```", "no later command uses"),
        ("```rust from=Cargo.toml\nfn main() {}\n```", "is not part of"),
        ("```rust tested-by=Cargo.toml\n```", "does not read"),
        ("`orebit levls`", "no command `levls`"),
        ("`orebit levels --seat 1`", "`--seat`"),
        ("`--sea`", "`--sea`"),
        ("`core/src/gone.rs`", "not in the repository"),
        ("[a](gone.md)", "leads to no file"),
        ("# A `b`\n[a](#a-b) [b](rules.md#a-b)", "rules.md#a-b leads to no heading"),
    ] {
        let page = Page::parse("docs/wrong.md", text);
        let mut faults = prose::faults(&page, &help);
        faults.extend(blocks::follow(&page).err().map(|error| format!("{error:#}")));
        assert!(matches!(&faults[..], [one] if one.contains(fault)), "{text}: {faults:?}");
    }
}
