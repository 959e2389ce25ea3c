//! The C functions that copy, fill and compare bytes.
//!
//! They are assembly because the compiler would turn a loop that copies bytes into a call of
//! `memcpy`. Arguments come in rdi, rsi and rdx, and a `;` separates instructions.
//!
//! Two steps that overlap cover any length up to twice theirs, without a loop over single bytes:
//!
//! ```text
//! 11 bytes     a b c d e f g h i j k
//! first 8      a b c d e f g h
//! last 8             d e f g h i j k
//! ```

use std::arch::global_asm;

/// The bytes in a vector. Every processor has vectors of 16.
static mut WIDTH: u8 = 16;
/// Asking for wider ones can take as long as a short run, so long calls first handle so many bytes.
static mut BYTES_BEFORE_ASKING: isize = 4 << 20;

extern "C" fn find_width() {
    let width = match is_x86_feature_detected!("avx2") {
        // Processors older than this extension slow down when they use vectors of 64 bytes.
        true if is_x86_feature_detected!("avx512vbmi2") => 64,
        true => 32,
        false => 16,
    };
    // SAFETY: there is only one thread.
    unsafe { (WIDTH, BYTES_BEFORE_ASKING) = (width, isize::MAX) }
}

global_asm!(
    ".macro function name; .globl \\name; .hidden \\name; \\name:; .endm",
    // Vectors wider than 16 bytes have their own instruction, and must be cleared afterwards.
    ".macro move w, to, from",
    "   .if \\w == 16; movups \\to, \\from; .else; vmovups \\to, \\from; .endif; .endm",
    ".macro return w; .if \\w > 16; vzeroupper; .endif; ret; .endm",
    // Counts the rdx bytes of a long call. It keeps the arguments and rax.
    ".Lcount: sub [rip + {bytes_before_asking}], rdx; jns 2f",
    "   push rdi; push rsi; push rdx; push rax; call {find_width}",
    "   pop rax; pop rdx; pop rsi; pop rdi",
    "2: ret",
    //
    // ---- Copy ----
    // Up to 64 bytes, all are read before any is written, so an overlap does no harm.
    ".p2align 6; function memcpy; function memmove; mov rax, rdi; cmp rdx, 16; jb 3f",
    "   movups xmm0, [rsi]; movups xmm1, [rsi + rdx - 16]; cmp rdx, 32; ja 2f",
    "   movups [rdi], xmm0; movups [rdi + rdx - 16], xmm1; ret",
    "3: cmp edx, 8; jb 4f",
    "   mov rcx, [rsi]; mov rsi, [rsi + rdx - 8]; mov [rdi], rcx; mov [rdi + rdx - 8], rsi; ret",
    "4: cmp edx, 4; jb 5f",
    "   mov ecx, [rsi]; mov esi, [rsi + rdx - 4]; mov [rdi], ecx; mov [rdi + rdx - 4], esi; ret",
    "5: cmp edx, 1; jb 7f; movzx ecx, byte ptr [rsi]; je 6f",
    "   movzx esi, word ptr [rsi + rdx - 2]; mov [rdi + rdx - 2], si",
    "6: mov [rdi], cl",
    "7: ret",
    "2: cmp rdx, 64; ja .Lcopy_long; movups xmm2, [rsi + 16]; movups xmm3, [rsi + rdx - 32]",
    "   movups [rdi], xmm0; movups [rdi + rdx - 16], xmm1",
    "   movups [rdi + 16], xmm2; movups [rdi + rdx - 32], xmm3; ret",
    // Reads or writes four vectors in a row. `v` is the kind of register, and `w` its width.
    ".macro read v, w, at, a, b, c, d",
    "   move \\w, \\v\\a, [rsi+\\at]; move \\w, \\v\\b, [rsi+\\at+\\w]",
    "   move \\w, \\v\\c, [rsi+\\at+2*\\w]; move \\w, \\v\\d, [rsi+\\at+3*\\w]; .endm",
    ".macro write v, w, at, a, b, c, d",
    "   move \\w, [rdi+\\at], \\v\\a; move \\w, [rdi+\\at+\\w], \\v\\b",
    "   move \\w, [rdi+\\at+2*\\w], \\v\\c; move \\w, [rdi+\\at+3*\\w], \\v\\d; .endm",
    // The first and the last four vectors are read first and written last. Between them, rcx steps
    // through aligned places of the target: upwards, unless that would overwrite unread bytes.
    ".macro copy_long v, w",
    "   lea r8, [rdx - 4 * \\w]; read \\v, \\w, 0, 4, 5, 6, 7; read \\v, \\w, r8, 8, 9, 10, 11",
    "   cmp rdx, 8 * \\w; jbe 5f; mov rcx, rdi; sub rcx, rsi; cmp rcx, rdx; jb 3f",
    "   lea rcx, [rdi + 4 * \\w]; and rcx, -\\w; sub rcx, rdi",
    ".p2align 5; 2: read \\v, \\w, rcx, 0, 1, 2, 3; write \\v, \\w, rcx, 0, 1, 2, 3",
    "   add rcx, 4 * \\w; cmp rcx, r8; jb 2b; jmp 5f",
    "3: lea rcx, [rdi + r8 + \\w - 1]; and rcx, -\\w; sub rcx, rdi",
    ".p2align 5; 4: sub rcx, 4 * \\w",
    "   read \\v, \\w, rcx, 0, 1, 2, 3; write \\v, \\w, rcx, 0, 1, 2, 3",
    "   cmp rcx, 4 * \\w; ja 4b",
    "5: write \\v, \\w, 0, 4, 5, 6, 7; write \\v, \\w, r8, 8, 9, 10, 11; return \\w; .endm",
    ".Lcopy_long: cmp rdx, 128; jbe .Lcopy_16",
    "   cmp byte ptr [rip + {width}], 32; ja .Lcopy_64; je .Lcopy_32; call .Lcount",
    ".Lcopy_16: copy_long xmm, 16",
    ".Lcopy_32: copy_long ymm, 32",
    ".Lcopy_64: cmp rdx, 256; jbe .Lcopy_32; copy_long zmm, 64",
    //
    // ---- Fill ----
    // Multiplying by 0x0101... repeats the byte eight times.
    ".p2align 6; function memset; mov rax, rdi; movzx esi, sil",
    "   movabs rcx, 0x0101010101010101; imul rsi, rcx; cmp rdx, 16; jae 2f",
    "   cmp edx, 8; jb 3f; mov [rdi], rsi; mov [rdi + rdx - 8], rsi; ret",
    "3: cmp edx, 4; jb 4f; mov [rdi], esi; mov [rdi + rdx - 4], esi; ret",
    "4: cmp edx, 1; jb 5f; mov [rdi], sil; je 5f; mov [rdi + rdx - 2], si",
    "5: ret",
    "2: movq xmm0, rsi; punpcklqdq xmm0, xmm0; cmp rdx, 128; ja .Lfill_long",
    "   movups [rdi], xmm0; movups [rdi + rdx - 16], xmm0; cmp edx, 32; jbe 3f",
    "   movups [rdi + 16], xmm0; movups [rdi + rdx - 32], xmm0; cmp edx, 64; jbe 3f",
    "   .irp n, 32, 48; movups [rdi + \\n], xmm0; movups [rdi + rdx - 16 - \\n], xmm0; .endr",
    "3: ret",
    // The first vector, aligned pairs of them, and the last pair.
    ".macro fill_long v, w",
    "   move \\w, [rdi], \\v; lea rdx, [rdi + rdx - 2 * \\w]; add rdi, \\w; and rdi, -\\w",
    "   cmp rdi, rdx; jae 3f",
    ".p2align 5; 2: move \\w, [rdi], \\v; move \\w, [rdi+\\w], \\v",
    "   add rdi, 2 * \\w; cmp rdi, rdx; jb 2b",
    "3: move \\w, [rdx], \\v; move \\w, [rdx+\\w], \\v; return \\w; .endm",
    // The processor's own loop is the fastest once it has started, which takes long.
    ".Lfill_long: cmp rdx, 2048; jb 2f",
    "   mov rcx, rdx; xchg rax, rsi; rep stosb; mov rax, rsi; ret",
    "2: cmp byte ptr [rip + {width}], 32; ja .Lfill_64; je .Lfill_32; call .Lcount",
    "   movq xmm0, rsi; punpcklqdq xmm0, xmm0; fill_long xmm0, 16",
    ".Lfill_32: vpbroadcastq ymm0, xmm0; fill_long ymm0, 32",
    ".Lfill_64: vpbroadcastq zmm0, xmm0; fill_long zmm0, 64",
    //
    // ---- Compare ----
    // Sets a bit in eax for each of the 16 bytes at rcx that differs, and the zero flag if none.
    ".macro differing; movups xmm0, [rdi + rcx]; movups xmm1, [rsi + rcx]",
    "   pcmpeqb xmm0, xmm1; pmovmskb eax, xmm0; xor eax, 0xFFFF; .endm",
    ".p2align 6; function memcmp; function bcmp; xor ecx, ecx; cmp rdx, 16; ja 4f",
    // Reading beyond the end is harmless within a page, and a bit at the length stops the search.
    "   test edx, edx; jz 3f; mov eax, edi; or eax, esi; and eax, 4095; cmp eax, 4096 - 16; ja 2f",
    "   differing; bts eax, edx; bsf ecx, eax; cmp ecx, edx; je 3f",
    ".Lsubtract: movzx eax, byte ptr [rdi + rcx]; movzx ecx, byte ptr [rsi + rcx]",
    "   sub eax, ecx; ret",
    "2: mov al, [rdi + rcx]; cmp al, [rsi + rcx]; jne .Lsubtract; inc ecx; cmp ecx, edx; jb 2b",
    "3: xor eax, eax; ret",
    "4: differing; jnz .Lfound; cmp rdx, 64; jb 5f",
    "   cmp byte ptr [rip + {width}], 32; jae .Lcompare_32; call .Lcount; xor ecx, ecx",
    "5: sub rdx, 16",
    "6: add rcx, 16; cmp rcx, rdx; cmova rcx, rdx; differing; jnz .Lfound",
    "   cmp rcx, rdx; jb 6b; ret",
    ".Lfound: bsf eax, eax; add rcx, rax; jmp .Lsubtract",
    // From an aligned place on, skips 128 equal bytes a step. The last 128, or the first that
    // differ, are searched as above, 32 at a time.
    ".macro differing_32; vmovups ymm0, [rdi + rcx]; vpcmpeqb ymm0, ymm0, [rsi + rcx]",
    "   vpmovmskb eax, ymm0; xor eax, -1; .endm",
    ".Lcompare_32: lea r8, [rdx - 128]; sub rdx, 32; differing_32; jnz 4f",
    "   mov ecx, 32; cmp rcx, r8; jg 3f; lea rcx, [rdi + 32]; and rcx, -32; sub rcx, rdi",
    ".p2align 5; 2:",
    "   .irp n, 0, 1, 2, 3; vmovups ymm\\n, [rdi + rcx + \\n * 32]",
    "       vpxor ymm\\n, ymm\\n, [rsi + rcx + \\n * 32]; .endr",
    "   vpor ymm0, ymm0, ymm1; vpor ymm2, ymm2, ymm3; vpor ymm0, ymm0, ymm2",
    "   vptest ymm0, ymm0; jnz 3f",
    "   add rcx, 128; cmp rcx, r8; jb 2b; mov rcx, r8",
    "3: cmp rcx, rdx; cmova rcx, rdx; differing_32",
    "   jnz 4f; cmp rcx, rdx; lea rcx, [rcx + 32]; jb 3b",
    "4: vzeroupper; jnz .Lfound; ret",
    //
    // ---- Search ----
    // Old versions of `read_until` call this for each line. It skips 16 bytes while none matches.
    "function memchr; lea rax, [rdi - 1]",
    "   movzx esi, sil; imul ecx, esi, 0x01010101; movd xmm1, ecx; pshufd xmm1, xmm1, 0",
    "4: cmp rdx, 16; jb 2f; movups xmm0, [rax + 1]; pcmpeqb xmm0, xmm1; pmovmskb ecx, xmm0",
    "   test ecx, ecx; jnz 2f; add rax, 16; sub rdx, 16; jmp 4b",
    "2: sub rdx, 1; jb 3f; inc rax; cmp [rax], sil; jne 2b; ret",
    "3: xor eax, eax; ret",
    "function strlen; mov rax, -1; 2: inc rax; cmp byte ptr [rdi + rax], 0; jne 2b; ret",
    ".purgem function",
    width = sym WIDTH,
    bytes_before_asking = sym BYTES_BEFORE_ASKING,
    find_width = sym find_width,
);
