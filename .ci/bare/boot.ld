SECTIONS {
    . = 0x7C00;
    .image : { KEEP(*(.boot)) *(.text*) *(.rodata*) *(.data*) *(.got*) *(.bss*) }
    ASSERT(. < 0x97E00, "the image is larger than boot.s loads")
    /DISCARD/ : { *(.eh_frame*) *(.gcc_except_table*) *(.comment) *(.note*) }
}
