//! What a page of Markdown holds.

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::REPO;

#[derive(Default)]
pub struct Page {
    /// Its path in the repository.
    pub name: String,
    /// Each block, after the words of its fence.
    pub blocks: Vec<(String, Piece)>,
    pub code: Vec<Piece>,
    pub links: Vec<Piece>,
    pub anchors: Vec<String>,
}

pub struct Piece {
    /// The page and the line.
    pub place: String,
    pub text: String,
}

impl Page {
    /// The README, and then the docs.
    pub fn all() -> Vec<Self> {
        let in_folder = |folder: &'static str| {
            let files = fs::read_dir(Path::new(REPO).join(folder)).unwrap();
            files.map(move |file| format!("{folder}/{}", file.unwrap().file_name().display()))
        };
        let mut names: Vec<_> = ["docs", "docs/guides"].into_iter().flat_map(in_folder).collect();
        names.retain(|name| name.ends_with(".md"));
        names.push("README.md".into());
        names.sort();
        names.iter().map(|name| Self::read(name)).collect()
    }

    pub fn read(name: &str) -> Self {
        Self::parse(name, &fs::read_to_string(Path::new(REPO).join(name)).unwrap())
    }

    pub fn parse(name: &str, markdown: &str) -> Self {
        let mut page = Self { name: name.into(), ..Self::default() };
        // The text since the latest block or heading began.
        let (mut fence, mut text) = (String::new(), String::new());
        for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            let piece = |text: &str| {
                let line = 1 + markdown[..span.start].matches('\n').count();
                Piece { place: format!("{name}:{line}"), text: text.into() }
            };
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                    fence = words.to_string();
                    text.clear();
                }
                Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Heading { .. }) => {
                    fence.clear();
                    text.clear();
                }
                Event::Text(more) | Event::Html(more) => text += &more,
                Event::Code(code) => {
                    text += &code;
                    page.code.push(piece(&code));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(piece(&dest_url));
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push((fence.clone(), piece(&text))),
                Event::End(TagEnd::HtmlBlock) => {
                    if let Some(unseen) = text.trim().strip_prefix("<!-- run:") {
                        page.blocks.push(("sh".into(), piece(unseen.trim_end_matches("-->"))));
                    }
                }
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                _ => {}
            }
        }
        page
    }
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    heading.to_lowercase().replace(is_dropped, "").replace(' ', "-")
}
