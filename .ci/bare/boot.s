# A boot sector that loads the rest of the disk, enters 64-bit mode with AVX-512 on, runs the
# checks of src/lib.rs, and prints the verdict on Bochs's debug port.
        .intel_syntax noprefix
        .section .boot, "ax"
        .code16
        mov sp, 0x7C00
        mov cx, 18                      # 18 reads of 32 KiB, to the addresses after this sector
1:      mov si, offset packet
        mov ah, 0x42
        int 0x13
        add word ptr [packet + 6], 0x800
        add word ptr [packet + 8], 64
        loop 1b

        cli
        mov dword ptr [0x1000], 0x2003  # map the first 256 MiB to themselves
        mov dword ptr [0x2000], 0x3003
        mov di, 0x3000
        mov eax, 0x83
3:      mov [di], eax
        add eax, 0x200000
        add di, 8
        cmp di, 0x3400
        jne 3b
        mov eax, 0x1000
        mov cr3, eax
        mov eax, 0x40620                # PAE, SSE and XSAVE
        mov cr4, eax
        mov ecx, 0xC0000080             # long mode
        rdmsr
        or eax, 0x100
        wrmsr
        lgdt [gdt]
        mov eax, 0x80000013             # paging and protection
        mov cr0, eax
        ljmp 8, offset long_mode

        .code64
long_mode:
        mov rsp, 0x200000
        xor ecx, ecx
        xor edx, edx
        mov eax, 0xE7                   # the SSE, AVX and AVX-512 registers
        xsetbv
        call runs_avx512
        mov bl, al
        call matches_reference
        mov esi, offset failed
        test al, bl
        jz 2f
        mov esi, offset passed
2:      mov dx, 0xE9
        mov ecx, 14
        rep outsb
        ud2                             # a triple fault, on which Bochs exits

        .globl memcpy, memmove, memset, memcmp, bcmp, rust_eh_personality
memmove:
        cmp rdi, rsi
        jbe memcpy
        mov rax, rdi
        mov rcx, rdx
        lea rsi, [rsi + rdx - 1]
        lea rdi, [rdi + rdx - 1]
        std
        rep movsb
        cld
        ret
memcpy: mov rax, rdi
        mov rcx, rdx
        rep movsb
rust_eh_personality:
        ret
memset: mov r8, rdi
        mov eax, esi
        mov rcx, rdx
        rep stosb
        mov rax, r8
        ret
memcmp:                                 # only ever asked whether two ranges are equal
bcmp:   xor eax, eax
        mov rcx, rdx
        repe cmpsb
        setne al
        ret

passed: .ascii "\nAVX-512 PASS\n"
failed: .ascii "\nAVX-512 FAIL\n"
packet: .word 16, 64, 0, 0x7E0          # size, sectors, offset, segment
        .quad 1                         # the first sector to read
gdt:    .word 15                        # the null entry doubles as the table's descriptor
        .long gdt
        .word 0
        .quad 0x00209A0000000000
        .org 510
        .word 0xAA55
        .section .note.GNU-stack, ""
