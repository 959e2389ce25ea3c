//! Names what cannot be inlined, and what to do instead.

use anyhow::{anyhow, Result};

use crate::link::Layout;
use crate::load::cfg;
use crate::package::{library_named, Crate, SOLUTION};

/// Why a crate that the solution reaches cannot be inlined, if so.
pub fn whole_crate(krate: &Crate) -> Result<(), String> {
    let name = &krate.package;
    if krate.is_proc_macro {
        Err(format!("`{name}` is a procedural macro, which cannot run at the judge; write out the code that it makes (only thiserror's derive is expanded)"))
    } else if let Some(library) = &krate.links {
        Err(format!("`{name}` links the native library `{library}`, which the judge lacks; use a crate in plain Rust"))
    } else {
        Ok(())
    }
}

/// Refuses the first thing in a pruned bundle that needs cargo or this machine.
pub fn leftovers(layout: &Layout) -> Result<()> {
    let tokens = &layout.tokens;
    for index in tokens.all().filter(|&index| tokens.is_word(index)) {
        let is_own = layout.macros.iter().any(|rules| rules.name == tokens.at(index));
        if let Some(reason) = reason(index, layout).filter(|_| !is_own) {
            return Err(at(layout, index, &reason));
        }
    }
    Ok(())
}

/// A refusal at a token. If that is in somebody else's crate, it also says which of the user's
/// lines leads there.
pub fn at(layout: &Layout, token: usize, reason: &str) -> anyhow::Error {
    let error = layout.error(token, reason);
    let mut user = token;
    for _ in layout.crates {
        let mut paths = layout.library_paths();
        match paths.find(|&(_, library)| library == layout.owner(user)) {
            Some((path, _)) if !layout.crate_at(user).is_member => user = path,
            _ => break,
        }
    }
    match user == token {
        true => error,
        false => anyhow!("{error}\n{}", layout.error(user, "this line leads there")),
    }
}

/// Why this token of a crate cannot go to the judge, if so.
fn reason(index: usize, layout: &Layout) -> Option<String> {
    let tokens = &layout.tokens;
    let krate = layout.crate_at(index);
    let needs_script = |what: &str, advice: &str| {
        let script =
            format!("the build script of `{}`, which cannot run at the judge", krate.package);
        krate.has_build_script.then(|| format!("{what} depends on {script}; {advice}"))
    };
    let open = index + 1 + usize::from(tokens.is_call(index));
    let call = || format!("`{}`", tokens.text(&tokens.call(index)));
    let opens_list = || tokens.at(open) == "(";
    match tokens.at(index) {
        "include" | "include_str" | "include_bytes" | "env" if tokens.is_call(index) => {
            let advice = "put the value or the file into the crate's source";
            let lacks = format!("{} needs a file or variable that the judge lacks; {advice}", call());
            needs_script(&call(), advice).or(Some(lacks))
        }
        "option_env" if tokens.is_call(index) => {
            needs_script(&call(), "put the value into the crate's source")
        }
        "cfg" | "cfg_attr" if opens_list() && (tokens.before(index, 1) == "[" || tokens.is_call(index)) => {
            let mut condition = tokens.arguments(open).into_iter().next()?;
            let custom = condition.find(|&at| {
                tokens.is_word(at)
                    && tokens.at(at + 1) != "("
                    && tokens.before(at, 1) != "$"
                    && !cfg::is_built_in(tokens.at(at))
            })?;
            let what = format!("the condition `{}`", tokens.at(custom));
            needs_script(&what, "use a cargo feature, or another crate")
        }
        "derive" if opens_list() && tokens.has(&(open..tokens.close(open)), "Error") => {
            let has_thiserror = !krate.names_for("thiserror", layout.crates).is_empty();
            let reason = "thiserror's derive cannot be expanded inside a macro or a `cfg_attr`, or through a re-export; write a plain `#[derive(thiserror::Error)]`";
            has_thiserror.then(|| reason.into())
        }
        "crate" if is_about_another_caller(layout, index) => Some(
            "`crate` in this macro means each crate that calls it, which one file cannot express; write `$crate`".into(),
        ),
        "extern"
            if tokens.at(index + 1) == "{"
                || tokens.at(index + 1).starts_with('"') && tokens.at(index + 2) == "{" =>
        {
            needs_script("the C code behind this `extern` block", "write it in Rust")
        }
        _ => None,
    }
}

/// Whether a `crate::` in a library's exported macro leads to another crate than one that calls it.
fn is_about_another_caller(layout: &Layout, index: usize) -> bool {
    let tokens = &layout.tokens;
    let owner = layout.owner(index);
    if owner == SOLUTION || tokens.at(index + 1) != "::" || tokens.before(index, 1) == "$" {
        return false;
    }
    let target = library_named(layout.crates, tokens.at(index + 2)).unwrap_or(SOLUTION);
    let is_exported = |name| tokens.find(&["use", name, ";"]).any(|at| layout.owner(at) == owner);
    // A path into a third crate was that crate's name, and is right for every caller.
    [owner, SOLUTION].contains(&target)
        && layout.macros.iter().any(|rules| rules.body.contains(&index) && is_exported(rules.name))
        && layout.callers(index).into_iter().any(|caller| caller != target)
}
