//! What several passes look up in a syntax tree.

use std::ops::Range;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemFn};

use crate::text::{range_of, Source};

/// Every item of a file, at any depth.
pub fn all_items(file: &syn::File) -> Vec<&Item> {
    struct Items<'ast>(Vec<&'ast Item>);
    impl<'ast> Visit<'ast> for Items<'ast> {
        fn visit_item(&mut self, item: &'ast Item) {
            self.0.push(item);
            visit::visit_item(self, item);
        }
    }
    let mut items = Items(Vec::new());
    items.visit_file(file);
    items.0
}

/// The name that an `extern crate` brings into scope.
pub fn name_in_scope(item: &syn::ItemExternCrate) -> String {
    item.rename.as_ref().map_or(&item.ident, |rename| &rename.1).to_string()
}

pub fn attributes_named<'a>(
    attributes: &'a [Attribute],
    name: &str,
) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

pub fn find_attribute<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes_named(attributes, name).next()
}

/// The `#[cfg]` attributes among these, as lines to put before another item.
pub fn conditions(source: &Source, attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| format!("#[{}]\n", &source.text[range_of(&attribute.meta)]);
    attributes_named(attributes, "cfg").map(line).collect()
}

/// The offset after a file's inner docs and attributes.
pub fn start_of_items(source: &Source, file: &syn::File) -> usize {
    let end = file.attrs.last().map_or(0, |attribute| range_of(attribute).end);
    end + usize::from(end > 0 && source.text[end..].starts_with('\n'))
}

/// The same as [`range_of`], which would write out all of a module to find its two ends.
pub fn range_of_item(item: &Item) -> Range<usize> {
    let Item::Mod(syn::ItemMod { attrs, vis, mod_token, content: Some((braces, _)), .. }) = item
    else {
        return range_of(item);
    };
    let visibility = (!matches!(vis, syn::Visibility::Inherited)).then(|| range_of(vis));
    let starts = attrs.first().map(range_of).into_iter().chain(visibility).map(|part| part.start);
    starts.fold(range_of(mod_token).start, usize::min)..braces.span.close().byte_range().end
}

pub fn main_function(file: &syn::File) -> Option<&ItemFn> {
    file.items.iter().find_map(|item| match item {
        Item::Fn(function) if function.sig.ident == "main" => Some(function),
        _ => None,
    })
}
