//! What the spelling of a field's type tells. The first two rules are thiserror's own.

use syn::{GenericArgument, Generics, Ident, PathArguments, Type};

/// The `T` of a type that is written as `Option<T>`.
pub fn inside_option(written: &Type) -> Option<&Type> {
    let Type::Path(written) = written else { return None };
    let last = written.path.segments.last().filter(|last| last.ident == "Option")?;
    match arguments(&last.arguments)[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Whether a type needs a bound, because it is a path with one of these type parameters in it.
pub fn is_generic(written: &Type, generics: &Generics) -> bool {
    let Type::Path(written) = written else { return false };
    let segments = &written.path.segments;
    let starts_with_parameter = match &written.qself {
        Some(qualified) => is_generic(&qualified.ty, generics),
        None => generics.type_params().any(|parameter| parameter.ident == segments[0].ident),
    };
    let mut inner = segments.iter().flat_map(|segment| arguments(&segment.arguments));
    starts_with_parameter || inner.any(|argument| is_generic(argument, generics))
}

/// Whether a type is sure to print as it is. That only keeps the usual message short: any other
/// field goes through a trait, which also finds a path.
///
/// `error` is the name of the error type itself.
pub fn is_plain(written: &Type, error: &Ident) -> bool {
    const PLAIN: &str =
        "Self String bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";
    let path = match written {
        Type::Reference(reference) => return is_plain(&reference.elem, error),
        Type::Path(written) => &written.path,
        _ => return false,
    };
    let first = &path.segments[0];
    let last = &path.segments[path.segments.len() - 1];
    match arguments(&last.arguments)[..] {
        [] if first.ident == "std" => last.ident != "Path" && last.ident != "PathBuf",
        [] => path.is_ident(error) || PLAIN.split(' ').any(|plain| path.is_ident(plain)),
        [inside] => first.ident == "Box" && is_plain(inside, error),
        _ => false,
    }
}

fn arguments(list: &PathArguments) -> Vec<&Type> {
    let PathArguments::AngleBracketed(list) = list else { return Vec::new() };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(argument) => Some(argument),
        _ => None,
    });
    types.collect()
}
