//! Removes whatever is under `#[cfg(any())]`, the condition that never holds.

use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::text::{range_of, Edit, Source, Tokens};

pub fn remove(source: Source) -> Result<Source> {
    // A file for `include!` may hold an expression, which the compiler can deal with.
    let parsed = source.text.contains(super::NEVER).then(|| source.parse());
    let Some(Ok(file)) = parsed else { return Ok(source) };
    let mut dead = DeadCode { tokens: source.tokens()?, edits: Vec::new() };
    dead.visit_file(&file);
    Ok(source.edited(dead.edits))
}

struct DeadCode<'a> {
    tokens: Tokens<'a>,
    edits: Vec<Edit>,
}

impl DeadCode<'_> {
    fn removes(&mut self, node: &impl Spanned) -> bool {
        let tokens = &self.tokens;
        let node = tokens.within(&range_of(node));
        let mut index = node.start;
        let mut dead = false;
        while tokens.is_doc(index) || tokens.attribute(index).is_some() {
            dead |= tokens.reads(index, &["#", "[", "cfg", "(", "any", "(", ")", ")"]);
            index = tokens.attribute(index).map_or(index, |open| tokens.close(open)) + 1;
        }
        if dead {
            let last = if tokens.at(node.end) == "," { node.end } else { node.end - 1 };
            self.edits.push(Edit::remove(tokens.with_comments(tokens.bytes(node.start, last))));
        }
        dead
    }
}

macro_rules! remove_or_enter {
    ($($method:ident: $node:ident),*) => {
        impl<'ast> Visit<'ast> for DeadCode<'_> {$(
            fn $method(&mut self, node: &'ast syn::$node) {
                if !self.removes(node) {
                    visit::$method(self, node);
                }
            }
        )*}
    };
}

remove_or_enter! {
    visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_stmt: Stmt,
    visit_foreign_item: ForeignItem, visit_field: Field, visit_variant: Variant, visit_arm: Arm,
    visit_field_value: FieldValue
}
