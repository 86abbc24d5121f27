# Adds one custom target in a build folder of its own. lantern_add_step, in LanternSteps.cmake, says why.
add_custom_target(${lantern_step})
