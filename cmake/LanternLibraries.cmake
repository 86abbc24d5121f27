# The libraries that Lantern needs. To add one, add a row here and link `lantern::NAME` after lantern_require(NAME).
#
# Its pinned source:
#   VERSION, URL, SHA256   the makers' archive
#   DEBIAN                 the same release in Debian's pool; DEBIAN_SHA256 if Debian has packed it again
#   LICENSE                the file with its licence; EMBEDDED names other people's code in it, under the MIT licence
#   CREDIT                 the lines that its licence asks a product to carry, beside the licence itself
# How to find an installed one:
#   PACKAGE, TARGETS       its CMake package, and the names that the package may give it
#   HEADER, NAMES, SYMBOL  without a package: a header, the library's file names, and a function that it has
#   HEADER_FOLDERS         the folders within include/ that may hold that header
#   PARTS                  the names of its other files, which are linked too, and which a release must hold
#   OLDEST                 the first version of the package that will do
# How to build the source:
#   SOURCES, INCLUDES      patterns and folders within it; a folder may also be Lantern's own, by its whole path
#   CPP_SOURCES            files of Lantern's own, by their whole paths, that include its C++
#   DEFINITIONS            for the library itself; PUBLIC_DEFINITIONS also for the code that uses it
#   NEEDS                  other rows that it links

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/LanternFetch.cmake")

# LanternRaylib.cmake finds and builds these two.
lantern_library(raylib VERSION 6.0
    URL https://github.com/raysan5/raylib/archive/refs/tags/6.0.tar.gz
    SHA256 2b3ee1e2120c7a0796b33062c7e9a694dd8a8caa56a96319ac8c8ecf54a90d0b
    DEBIAN r/raylib/raylib_6.0+ds.orig.tar.gz
    DEBIAN_SHA256 48063be6305afd417a7f44fc588b2f266354cb30c0073ba8fb503d5a0429688e
    LICENSE ./LICENSE EMBEDDED src/external/cgltf.h src/external/m3d.h src/external/par_shapes.h src/external/qoa.h
        src/external/qoi.h src/external/tinyobj_loader_c.h src/external/vox_loader.h
    NAMES raylib)
lantern_library(glfw VERSION 3.4
    URL https://github.com/glfw/glfw/archive/refs/tags/3.4.tar.gz
    SHA256 c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01
    DEBIAN g/glfw3/glfw3_3.4.orig.tar.gz
    LICENSE LICENSE.md
    NAMES glfw glfw3)

lantern_library(libdeflate VERSION 1.23
    URL https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz
    SHA256 1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f
    DEBIAN libd/libdeflate/libdeflate_1.23.orig.tar.gz
    LICENSE COPYING
    PACKAGE libdeflate TARGETS libdeflate::libdeflate_shared libdeflate::libdeflate_static
    HEADER libdeflate.h NAMES deflate deflatestatic SYMBOL libdeflate_zlib_decompress_ex
    SOURCES lib/*.c lib/*/*.c INCLUDES .)
lantern_library(lz4 VERSION 1.10.0
    URL https://github.com/lz4/lz4/releases/download/v1.10.0/lz4-1.10.0.tar.gz
    SHA256 537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b
    DEBIAN l/lz4/lz4_1.10.0.orig.tar.gz
    LICENSE lib/LICENSE
    PACKAGE lz4 TARGETS lz4::lz4 LZ4::lz4 LZ4::lz4_shared LZ4::lz4_static
    HEADER lz4hc.h NAMES lz4 liblz4_static SYMBOL LZ4_compress_HC_extStateHC
    SOURCES lib/lz4.c lib/lz4hc.c INCLUDES lib)
lantern_library(utf8proc VERSION 2.9.0
    URL https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.9.0.tar.gz
    SHA256 18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1
    DEBIAN u/utf8proc/utf8proc_2.9.0.orig.tar.gz
    LICENSE LICENSE.md
    PACKAGE utf8proc TARGETS utf8proc::utf8proc
    HEADER utf8proc.h NAMES utf8proc utf8proc_static SYMBOL utf8proc_toupper
    SOURCES utf8proc.c INCLUDES . DEFINITIONS UTF8PROC_STATIC)
lantern_library(yyjson VERSION 0.10.0
    URL https://github.com/ibireme/yyjson/archive/refs/tags/0.10.0.tar.gz
    SHA256 0d901cb2c45c5586e3f3a4245e58c2252d6b24bf4b402723f6179523d389b165
    DEBIAN y/yyjson/yyjson_0.10.0+ds.orig.tar.xz
    DEBIAN_SHA256 ae6fde69a193e10afab426ef13f113d6903446405f9db9ee98bfb572bd6c961a
    LICENSE ./LICENSE
    PACKAGE yyjson OLDEST 0.10 TARGETS yyjson::yyjson
    SOURCES src/yyjson.c INCLUDES src DEFINITIONS $<$<PLATFORM_ID:Emscripten>:yyjson_inline=inline>)
set(lantern_entropy dev_urandom)
if(WIN32)
    set(lantern_entropy rand_s)
endif()
lantern_library(expat VERSION 2.9.0
    URL https://github.com/libexpat/libexpat/archive/refs/tags/R_2_9_0.tar.gz
    SHA256 6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27
    DEBIAN e/expat/expat_2.9.0.orig.tar.gz
    LICENSE expat/COPYING
    PACKAGE expat TARGETS expat::expat
    HEADER expat.h NAMES expat libexpat SYMBOL XML_SetSkippedEntityHandler
    SOURCES expat/lib/xcs.c expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
        expat/lib/random_${lantern_entropy}.c
    INCLUDES "${CMAKE_CURRENT_LIST_DIR}/expat" expat/lib PUBLIC_DEFINITIONS XML_STATIC)
unset(lantern_entropy)
# Only its decoder is built.
lantern_library(zstd VERSION 1.5.7
    URL https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    SHA256 eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3
    DEBIAN libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz
    DEBIAN_SHA256 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
    LICENSE ./LICENSE
    PACKAGE zstd TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static
    HEADER zstd_errors.h NAMES zstd zstd_static SYMBOL ZSTD_getErrorCode
    SOURCES lib/common/entropy_common.c lib/common/error_private.c lib/common/fse_decompress.c lib/common/xxhash.c
        lib/common/zstd_common.c lib/decompress/*.c
    INCLUDES lib DEFINITIONS ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0 DYNAMIC_BMI2=0)
# Only the tool encodes, and the tool does not run in a browser.
set(lantern_webp_sources src/dec/*.c src/utils/*.c)
foreach(part alpha_processing cost cpu dec enc filters lossless rescaler ssim upsampling yuv)
    list(APPEND lantern_webp_sources src/dsp/${part}.c src/dsp/${part}*_sse*.c src/dsp/${part}*_neon.c)
endforeach()
list(APPEND lantern_webp_sources src/dsp/dec_clip_tables.c)
if(NOT EMSCRIPTEN)
    list(APPEND lantern_webp_sources src/dsp/lossless_enc.c src/enc/*.c sharpyuv/*.c)
endif()
lantern_library(libwebp VERSION 1.5.0
    URL https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.5.0.tar.gz
    SHA256 7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c
    DEBIAN libw/libwebp/libwebp_1.5.0.orig.tar.gz
    LICENSE COPYING
    PACKAGE WebP TARGETS WebP::webp
    HEADER webp/encode.h NAMES webp libwebp SYMBOL WebPConfigLosslessPreset
    SOURCES ${lantern_webp_sources} INCLUDES . src
    DEFINITIONS $<$<PLATFORM_ID:Emscripten>:WEBP_REDUCE_SIZE> $<$<PLATFORM_ID:Emscripten>:WEBP_REDUCE_CSP>)
unset(lantern_webp_sources)
lantern_library(freetype VERSION 2.13.3
    URL https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.xz
    SHA256 0550350666d427c74daeb85d5ac7bb353acba5f76956395995311a9c6f063289
    DEBIAN f/freetype/freetype_2.13.3+dfsg.orig.tar.xz
    DEBIAN_SHA256 686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
    LICENSE docs/FTL.TXT CREDIT "This software is based in part on the work of the FreeType Team."
        "Portions of this software are copyright (c) 2024 The FreeType Project (www.freetype.org). All rights reserved."
    PACKAGE freetype TARGETS Freetype::Freetype freetype
    HEADER ft2build.h HEADER_FOLDERS freetype2 NAMES freetype SYMBOL FT_Set_Named_Instance
    SOURCES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c
        src/base/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/psnames/psnames.c src/sfnt/sfnt.c
        src/smooth/smooth.c src/truetype/truetype.c
    INCLUDES "${CMAKE_CURRENT_LIST_DIR}/freetype" include DEFINITIONS FT2_BUILD_LIBRARY)
# Only the tool makes subsets, and the tool does not run in a browser.
set(lantern_harfbuzz_sources "${CMAKE_CURRENT_LIST_DIR}/harfbuzz/shaping.c")
if(NOT EMSCRIPTEN)
    list(APPEND lantern_harfbuzz_sources "${CMAKE_CURRENT_LIST_DIR}/harfbuzz/subsetting.c")
endif()
lantern_library(harfbuzz VERSION 10.2.0
    URL https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
    SHA256 620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
    DEBIAN h/harfbuzz/harfbuzz_10.2.0.orig.tar.xz
    LICENSE COPYING
    HEADER hb-subset.h HEADER_FOLDERS harfbuzz NAMES harfbuzz-subset PARTS harfbuzz SYMBOL hb_subset_plan_create_or_fail
    CPP_SOURCES ${lantern_harfbuzz_sources} INCLUDES src)
unset(lantern_harfbuzz_sources)
lantern_library(sheenbidi VERSION 3.0.0
    URL https://github.com/Tehreer/SheenBidi/archive/refs/tags/v3.0.0.tar.gz
    SHA256 86c56014034739ba39a24c23eb00323b0bf6f737354f665786015fca842af786
    DEBIAN s/sheenbidi/sheenbidi_3.0.0.orig.tar.xz
    DEBIAN_SHA256 c009ee6153991998f4fa42af7ca3b1494cb716522d85cf8ebd7b869f6a459301
    LICENSE ./LICENSE
    PACKAGE SheenBidi OLDEST 3.0 TARGETS SheenBidi::SheenBidi
    HEADER SheenBidi/SheenBidi.h NAMES SheenBidi SYMBOL SBScriptGetUnicodeTag
    SOURCES Source/SheenBidi.c INCLUDES Headers Source
    DEFINITIONS SB_CONFIG_UNITY SB_CONFIG_DISABLE_SCRATCH_MEMORY)
lantern_library(libunibreak VERSION 6.1
    URL https://github.com/adah1972/libunibreak/archive/refs/tags/libunibreak_6_1.tar.gz
    SHA256 890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
    DEBIAN libu/libunibreak/libunibreak_6.1.orig.tar.gz
    LICENSE LICENCE
    HEADER graphemebreak.h NAMES unibreak libunibreak SYMBOL set_graphemebreaks_utf32
    SOURCES src/eastasianwidthdef.c src/emojidef.c src/graphemebreak.c src/linebreak.c src/linebreakdata.c
        src/linebreakdef.c src/unibreakdef.c
    INCLUDES src)
lantern_library(libogg VERSION 1.3.5
    URL https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
    SHA256 c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
    DEBIAN libo/libogg/libogg_1.3.5.orig.tar.xz
    LICENSE COPYING
    PACKAGE Ogg TARGETS Ogg::ogg
    HEADER ogg/ogg.h NAMES ogg SYMBOL ogg_sync_pageseek
    SOURCES src/*.c INCLUDES "${CMAKE_CURRENT_LIST_DIR}/libogg" include)
set(lantern_vorbis_sources analysis bitrate block codebook envelope floor0 floor1 info lookup lpc lsp
    mapping0 mdct psy registry res0 sharedbook smallft synthesis vorbisfile window)
list(TRANSFORM lantern_vorbis_sources REPLACE ".+" "lib/\\0.c")
lantern_library(libvorbis VERSION 1.3.7
    URL https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
    SHA256 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
    DEBIAN libv/libvorbis/libvorbis_1.3.7.orig.tar.gz
    LICENSE COPYING
    PACKAGE Vorbis TARGETS Vorbis::vorbisfile
    HEADER vorbis/vorbisfile.h NAMES vorbisfile PARTS vorbis SYMBOL ov_open_callbacks
    SOURCES ${lantern_vorbis_sources} INCLUDES include NEEDS libogg)
unset(lantern_vorbis_sources)

# For the tests alone.
lantern_library(cmocka VERSION 1.1.7
    URL https://cmocka.org/files/1.1/cmocka-1.1.7.tar.xz
    SHA256 810570eb0b8d64804331f82b29ff47c790ce9cd6b163e98d47a4807047ecad82
    DEBIAN c/cmocka/cmocka_1.1.7.orig.tar.xz
    HEADER cmocka.h NAMES cmocka cmocka-static SYMBOL _cmocka_run_group_tests
    SOURCES src/cmocka.c INCLUDES include DEFINITIONS HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_SNPRINTF HAVE_VSNPRINTF
        $<$<PLATFORM_ID:Windows>:HAVE_IO_H> $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_STRINGS_H>
    PUBLIC_DEFINITIONS CMOCKA_STATIC $<$<PLATFORM_ID:Linux>:_UINTPTR_T_DEFINED>) # or it clashes with musl
