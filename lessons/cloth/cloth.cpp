#include "engine/particles/xpbd.h"
#include "lessons/cloth/model.h"
#include "lessons/common/parameters.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::cloth {

namespace {

bool usesSprings(const Settings& p)
{
    return p.method == "springs";
}

std::vector<Preset> clothPresets(const View& view)
{
    const Parameters coarse{{"columns", 12.0}, {"rows", 12.0}, {"look", "links"}, {"picked_column", 12.0}};
    const View swinging{.graphs = {{{"y"}}, {{"vy"}}, {{"energy", "kinetic"}}}, .span = 6};
    const View stretching{.graphs = {{{"sag"}}, {{"stretch"}}, {{"energy"}}}, .span = 4};
    const View exploding{.graphs = {{{"y"}}, {{"stretch"}}, {{"energy"}}}, .span = 4};
    const Parameters stiff = coarse.with({{"method", "springs"},
                                          {"stiffness", 200.0},
                                          {"damping", 0.0},
                                          {"dt", 0.003},
                                          {"flat", true},
                                          {"wind", 0.0},
                                          {"air", 0.0},
                                          {"turn", 50.0}});
    const Parameters dropped{{"pins", "none"},
                             {"obstacles", "floor"},
                             {"columns", 36.0},
                             {"rows", 48.0},
                             {"width", 1.2},
                             {"bracing", "shear-bend"},
                             {"brace_compliance", 1.0},
                             {"wind", 0.4},
                             {"tilt", 20.0},
                             {"turn", 40.0},
                             {"picked_row", 1.0}};
    const View heaping{.graphs = {{{"y"}}, {{"crossings"}}, {{"energy"}}}, .span = 3};
    return {
        {"curtain", tr("A curtain in the breeze")},
        {"flag",
         tr("A flag"),
         {{"pins", "left"},
          {"rows", 26.0},
          {"wind", 9.0},
          {"wind_angle", 0.0},
          {"bracing", "shear"},
          {"brace_compliance", 0.05},
          {"mass", 0.4},
          {"turn", 15.0},
          {"picked_column", 40.0}}},
        {"hammock",
         tr("A hammock"),
         {{"pins", "four-corners"},
          {"flat", true},
          {"rows", 22.0},
          {"compliance", 0.004},
          {"wind", 0.0},
          {"look", "strain"},
          {"strain_scale", 20.0},
          {"tilt", 25.0},
          {"picked_row", 11.0}},
         {},
         swinging},
        {"drape",
         tr("Draped over a ball"),
         {{"pins", "none"},
          {"flat", true},
          {"obstacles", "ball"},
          {"columns", 44.0},
          {"rows", 44.0},
          {"bracing", "shear-bend"},
          {"brace_compliance", 2.0},
          {"wind", 0.0},
          {"tilt", 22.0}},
         {},
         swinging},
        {"heap", tr("Dropped in a heap"), dropped, {}, heaping},
        {"self-collision", tr("With and without self-collision"), dropped,
         lanesOf("self_collision", {true, false}), heaping},
        {"tearing",
         tr("Pull until it tears"),
         {{"compliance", 0.012},
          {"tear", 30.0},
          {"strain_scale", 30.0},
          {"bracing", "shear"},
          {"brace_compliance", 0.03},
          {"obstacles", "floor"},
          {"wind", 0.5},
          {"turn", 10.0}},
         {},
         stretching},
        {"rope",
         tr("A rope"),
         {{"rows", 1.0},
          {"columns", 24.0},
          {"pins", "left"},
          {"wind", 0.0},
          {"turn", 0.0},
          {"tilt", 0.0},
          {"look", "links"},
          {"picked_column", 24.0}},
         {},
         swinging},
        {"no-bracing", tr("With and without bracing"),
         coarse.with({{"pins", "left"},
                      {"rows", 8.0},
                      {"self_collision", false},
                      {"wind", 0.0},
                      {"turn", 0.0},
                      {"tilt", 0.0}}),
         lanesOf("bracing", {"none", "shear"}), stretching},
        {"ripple",
         tr("A pull spreads from mass to mass"),
         coarse.with({{"method", "springs"},
                      {"integrator", "rk4"},
                      {"stiffness", 0.3},
                      {"damping", 0.01},
                      {"pins", "left"},
                      {"gravity", 0.0},
                      {"wind", 0.0},
                      {"turn", 0.0},
                      {"tilt", 0.0},
                      {"bracing", "shear"}}),
         {},
         View{.graphs = {{{"x"}}, {{"vx"}}, view.graphs.back()}}},
        {"three-eulers", tr("One stiff cloth, three Eulers"), stiff, threeEulers(), exploding},
        {"springs-and-constraints",
         tr("Springs against constraints"),
         {{"columns", 24.0},
          {"rows", 20.0},
          {"stiffness", 20.0},
          {"wind", 0.0},
          {"look", "strain"},
          {"strain_scale", 25.0}},
         lanesOf("method", {"springs", "constraints"}),
         stretching},
        {"large",
         tr("128 × 128 particles"),
         {{"columns", 128.0}, {"rows", 128.0}, {"picked_column", 64.0}, {"picked_row", 128.0}}},
    };
}

} // namespace

Bindings<Settings> Settings::parameters()
{
    const auto usesConstraints = std::not_fn(usesSprings);
    const auto count = [](const char* key, const std::string& label, double initial,
                          const std::string& help) {
        return numberParameter(key, label, "", initial, {1, 128}, {1, 256}, help).counted();
    };
    return {
        {&Settings::method,
         choiceParameter(
             "method", tr("Method"), {{"constraints", tr("Constraints")}, {"springs", tr("Springs")}},
             tr("Links as lengths to be restored, as games have them, or as forces to be integrated."))},
        {&Settings::integrator, integratorParameter("implicit-euler").onlyIf(usesSprings)},
        {&Settings::stiffness,
         numberParameter("stiffness", tr("Stiffness"), "N/m", 200, {1, 1e5}, {0, 1e9}, tr("Of each spring."))
             .onlyIf(usesSprings)},
        {&Settings::damping, numberParameter("damping", tr("Damping"), "N·s/m", 0.05, {0, 1}, {0, 1e6},
                                             tr("Of each spring, along its length."))
                                 .onlyIf(usesSprings)},
        {&Settings::compliance, numberParameter("compliance", tr("Compliance"), "m/N", 0, {0, 0.1}, {0, 1e6},
                                                tr("How far a link gives under each newton: 1 ÷ stiffness."))
                                    .onlyIf(usesConstraints)},
        {&Settings::wind,
         numberParameter("wind", tr("Wind"), "m/s", 1, {0, 10}, {-1000, 1000}, tr("Its mean speed."))},
        {&Settings::pins, choiceParameter("pins", tr("Pins"),
                                          {{"top", tr("Top row")},
                                           {"corners", tr("Top corners")},
                                           {"four-corners", tr("Four corners")},
                                           {"left", tr("Left side")},
                                           {"none", tr("None")}},
                                          tr("Which particles are held at the start."))
                              .atStart()},
        {&Settings::bracing,
         choiceParameter("bracing", tr("Bracing"),
                         {{"none", tr("None")}, {"shear", tr("Shear")}, {"shear-bend", tr("Shear and bend")}},
                         tr("Shear links cross each cell. Bend links skip a particle."))},
        {&Settings::obstacles,
         choiceParameter("obstacles", tr("Obstacles"),
                         {{"none", tr("None")}, {"floor", tr("Floor")}, {"ball", tr("Ball and floor")}},
                         tr("The ball can be dragged by its ring."))
             .atStart()},
        {&Settings::selfCollision,
         switchParameter("self_collision", tr("Collides with itself"), true,
                         tr("Each mass is a ball, about as wide as a link is long."))
             .onlyIf(usesConstraints)},
        {&Settings::tear, numberParameter("tear", tr("Tears at (0: never)"), "%", 0, {0, 100}, {0, 1e6},
                                          tr("A thread that is stretched by more than this breaks, and "
                                             "sooner beside your hand. At 0, none does."))},
        {&Settings::columns, count("columns", tr("Columns"), 40, tr("Particles in each row.")).atStart()},
        {&Settings::rows, count("rows", tr("Rows"), 32, tr("Particles in each column.")).atStart()},
        {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
        {&Settings::substeps,
         numberParameter("substeps", tr("Substeps"), "", 0, {0, 40}, {0, Xpbd::mostSubsteps},
                         tr("In each step. At 0, there are as many as the load needs."))
             .counted()
             .underMore()
             .onlyIf(usesConstraints)},
        {&Settings::braceCompliance,
         numberParameter("brace_compliance", tr("Braces' extra give"), "m/N", 0, {0, 5}, {0, 1e6},
                         tr("Real cloth shears and bends far more easily than it stretches."))
             .underMore()
             .onlyIf(usesConstraints)},
        {&Settings::threads, switchParameter("threads", tr("Row and column links"), true,
                                             tr("Without them, only the braces hold it together."))
                                 .underMore()},
        {&Settings::flat,
         switchParameter("flat", tr("Starts lying flat"), false, tr("Otherwise it starts upright."))
             .atStart()
             .underMore()},
        {&Settings::width,
         numberParameter("width", tr("Width"), "m", 2, {0.5, 5}, {1e-3, 1e4},
                         tr("Its cells are square. For a single column, this is the length."))
             .atStart()
             .underMore()},
        {&Settings::mass, massParameter(1, {0.1, 10}).atStart().underMore()},
        {&Settings::gravity, gravityParameter().underMore()},
        {&Settings::windAngle,
         numberParameter("wind_angle", tr("Wind's direction"), "°", -90, {-180, 180}, {-360, 360},
                         tr("0° blows along the cloth, and 90° through it from the front."))
             .underMore()},
        {&Settings::gusts, numberParameter("gusts", tr("Gusts"), "", 0.7, {0, 1}, {0, 10},
                                           tr("How much the wind varies, as a share of its speed."))
                               .underMore()},
        {&Settings::air, numberParameter("air", tr("Air's density"), "kg/m³", 1.2, {0, 5}, {0, 1e4},
                                         tr("Still air slows only motion across the cloth's face."))
                             .underMore()},
        {&Settings::friction, numberParameter("friction", tr("Friction"), "", 0.6, {0, 2}, {0, 100},
                                              tr("Against the ball, the floor and itself."))
                                  .underMore()},
        {&Settings::pickedColumn, count("picked_column", tr("Graphed column"), 20,
                                        tr("Of the yellow particle, which the Pick tool also moves."))
                                      .forWatching()
                                      .underMore()},
        {&Settings::pickedRow, count("picked_row", tr("Graphed row"), 32,
                                     tr("Of the yellow particle, which the Pick tool also moves."))
                                   .forWatching()
                                   .underMore()},
        {&Settings::turn, numberParameter("turn", tr("View's turn"), "°", 30, {-180, 180}, {-360, 360},
                                          tr("Dragging the background turns it too."))
                              .forLooks()
                              .underMore()},
        {&Settings::tilt,
         numberParameter("tilt", tr("View's tilt"), "°", 10, {0, 90}, {0, 90}, tr("How far it looks down."))
             .forLooks()
             .underMore()},
        {&Settings::strainScale,
         numberParameter("strain_scale", tr("Top of the scale"), "%", 1, {0.01, 100}, {1e-6, 1e6},
                         tr("The stretch that gets the brightest colour."))
             .forLooks()
             .onlyIf([](const Settings& p) { return p.look == "strain"; })},
        {&Settings::tool,
         choiceParameter("tool", tr("Tool"),
                         {{"grab", tr("Grab"), tr("Drag any point of the cloth.")},
                          {"pin", tr("Pin"), tr("Click a point to pin it, or to take its pin out.")},
                          {"cut", tr("Cut"), tr("Draw a stroke across the cloth.")},
                          {"pick", tr("Pick"), tr("Click the point to be graphed.")}},
                         tr("What the pointer does."))
             .asButtons()},
        {&Settings::look,
         choiceParameter(
             "look", tr("Look"),
             {{"fabric", tr("Fabric")}, {"links", tr("Masses and links")}, {"strain", tr("Strain")}},
             tr("How the cloth is drawn."))
             .asButtons()},
    };
}

LessonSpec lesson()
{
    const View view{.graphs = {{{"z"}}, {{"vz"}}, {{"kinetic", "gravitational", "elastic"}}}};
    return {
        .key = "cloth",
        .title = tr("Cloth"),
        .group = tr("Springs"),
        .summary = tr("A grid of masses and links. Grab it, cut it, and see which method holds it."),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = Cloth::signalSpecs(),
        .results = {{"step_limit", tr("The longest step at which semi-implicit Euler holds the springs"),
                     "s"},
                    {"substeps", tr("Substeps that the constraints took in the last step"), ""},
                    {"pairs_measured",
                     tr("Pairs of masses that the last search for self-collisions measured"), ""}},
        .presets = clothPresets(view),
        .view = view,
        .create = [](const Settings& p) { return Cloth(p); },
        .display = {.layers = {Layer::Velocity, Layer::Energy},
                    .phasePlot = {{"vz"}, "z"},
                    .arrangement = Arrangement::Stage},
        .interaction = {.handles = {{"grab"}, {"pin", tr("Pin")}, {"cut", tr("Cut")}, {"ball"}},
                        .tracesDrags = true},
        .lab =
            Coordinate{"y",
                       "vy",
                       {"x", "z", "vx", "vz"},
                       1,
                       [](const Settings& p, std::ptrdiff_t count) { return count / 3 + pickedParticle(p); }},
    };
}

} // namespace timestep::cloth
