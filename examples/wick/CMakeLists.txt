# The fonts are not in the repository: these are copied from the system into assets/fonts, which git ignores.
set(font_folders /usr/share/fonts /usr/local/share/fonts /System/Library/Fonts $ENV{WINDIR}/Fonts)
set(font_subfolders truetype/dejavu dejavu dejavu-serif-fonts TTF truetype truetype/liberation liberation Supplemental
    truetype/droid google-droid-sans-fonts opentype/noto noto-cjk truetype/wqy)
find_file(WICK_TITLE_FONT NAMES DejaVuSerif-Bold.ttf LiberationSerif-Bold.ttf "Georgia Bold.ttf" georgiab.ttf
    PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
find_file(WICK_TEXT_FONT NAMES DejaVuSerif.ttf LiberationSerif-Regular.ttf Georgia.ttf georgia.ttf
    PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
find_file(WICK_CHINESE_FONT NAMES DroidSansFallbackFull.ttf NotoSansCJK-Regular.ttc wqy-microhei.ttc Songti.ttc msyh.ttc
    PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT WICK_TITLE_FONT OR NOT WICK_TEXT_FONT)
    message(WARNING "Wick is left out, because no font was found for it. Install DejaVu Serif, or name two TTF files "
        "with -DWICK_TITLE_FONT=FILE -DWICK_TEXT_FONT=FILE.")
    return()
elseif(NOT WICK_CHINESE_FONT)
    message(WARNING "Wick will show boxes in Chinese, because no font was found for that. Install Droid Sans Fallback, "
        "or name a font with -DWICK_CHINESE_FONT=FILE.")
    set(WICK_CHINESE_FONT ${WICK_TEXT_FONT})
endif()
configure_file(${WICK_CHINESE_FONT} ${CMAKE_CURRENT_SOURCE_DIR}/assets/fonts/chinese.ttf COPYONLY NO_SOURCE_PERMISSIONS)
configure_file(${WICK_TITLE_FONT} ${CMAKE_CURRENT_SOURCE_DIR}/assets/fonts/title.ttf COPYONLY NO_SOURCE_PERMISSIONS)
configure_file(${WICK_TEXT_FONT} ${CMAKE_CURRENT_SOURCE_DIR}/assets/fonts/text.ttf COPYONLY NO_SOURCE_PERMISSIONS)

aux_source_directory(. sources)
aux_source_directory(scenes sources)
add_executable(wick ${sources})
target_include_directories(wick PRIVATE .)
target_link_libraries(wick PRIVATE lantern::lantern)
lantern_compile_strictly(wick)
lantern_add_assets(wick assets)
lantern_add_release(wick)
