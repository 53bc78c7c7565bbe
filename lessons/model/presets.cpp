#include "lessons/model/presets.h"

#include "lessons/common/parameters.h"

namespace timestep::model {

namespace {

Preset typed(const std::string& key, const std::string& title, const std::string& text,
             const std::vector<Parameters>& lanes = {})
{
    return {key, title, {{"equations", text}}, lanes};
}

const char* const coupled = R"(k = 4 [N/m]    # each mass's own spring
kc = 0.5 [N/m] # the one between them

x1'' = -k*x1 + kc*(x2 - x1)
x2'' = -k*x2 + kc*(x1 - x2)
x1(0) = 0.6 [m]
x2(0) = 0 [m]

kinetic = (x1'^2 + x2'^2)/2 [J]
energy = kinetic + (k*x1^2 + k*x2^2 + kc*(x2 - x1)^2)/2 [J]

wall(-3)
wall(3)
spring(-3, 0, x1 - 1, 0)
spring(x1 - 1, 0, x2 + 1, 0)
spring(x2 + 1, 0, 3, 0)
block(x1 - 1, 0)
block(x2 + 1, 0)
span(30)
)";

// The starting values are Simó's, from Chenciner and Montgomery, Annals of Mathematics 152 (2000).
const char* const figureOfEight = R"(# Three equal masses, with G*m = 1.
r12 = ((x1 - x2)^2 + (y1 - y2)^2)^1.5
r13 = ((x1 - x3)^2 + (y1 - y3)^2)^1.5
r23 = ((x2 - x3)^2 + (y2 - y3)^2)^1.5
x1'' = (x2 - x1)/r12 + (x3 - x1)/r13
y1'' = (y2 - y1)/r12 + (y3 - y1)/r13
x2'' = (x1 - x2)/r12 + (x3 - x2)/r23
y2'' = (y1 - y2)/r12 + (y3 - y2)/r23
x3'' = (x1 - x3)/r13 + (x2 - x3)/r23
y3'' = (y1 - y3)/r13 + (y2 - y3)/r23

x1(0) = 0.97000436
y1(0) = -0.24308753
x2(0) = -0.97000436
y2(0) = 0.24308753
u = 0.46620368 # the outer two's velocity
w = 0.43236573
x1'(0) = u
y1'(0) = w
x2'(0) = u
y2'(0) = w
x3'(0) = -2*u
y3'(0) = -2*w

kinetic = (x1'^2 + y1'^2 + x2'^2 + y2'^2 + x3'^2 + y3'^2)/2 [J]
energy = kinetic - r12^(-1/3) - r13^(-1/3) - r23^(-1/3) [J]
graph(x1, x2, x3)
graph(y1, y2, y3)
graph(kinetic, energy)
)";

const char* const spinningBall = R"(g = 9.81 [m/s²]
k = 0.02 [1/m]                 # drag
lift = 0.3 [1/s] from -1 to 1  # backspin is positive

speed = sqrt(x'^2 + y'^2) [m/s]
x'' = -k*speed*x' - lift*y'
y'' = -g - k*speed*y' + lift*x'

x(0) = 0 [m]
y(0) = 1 [m]
x'(0) = 20 [m/s]
y'(0) = 8 [m/s]
when y < 0: stop

ground(0)
graph(y)
graph(x)
graph(speed)
span(3)
)";

const char* const charge = R"(# A charge of 1 C and 1 kg.
B = 2 [T]                # out of the screen
E = 1 [V/m] from -3 to 3 # upward

x'' = B*y'
y'' = E - B*x'
x(0) = 0 [m]
y(0) = 0 [m]
x'(0) = -2 [m/s]

kinetic = (x'^2 + y'^2)/2 [J]
energy = kinetic - E*y [J]
graph(x, y)
graph(x', y')
graph(kinetic, energy)
)";

const char* const controller = R"(# A drone of 1 kg is told to hover.
target = 2 [m]
kp = 20  # pushes against the error
ki = 10  # against its sum so far
kd = 6   # against its rate

error = target - y [m]
sum' = error
thrust = clamp(kp*error + ki*sum - kd*y', 0, 30) [N]
y'' = thrust - 9.81
y(0) = 0 [m]

ground(-0.1)
rod(-1, target, 1, target)
label(1, target, "target")
block(0, y, 0.6, 0.2)
arrow(0, y, 0, thrust/30, "thrust")
graph(y)
graph(error)
graph(thrust)
)";

const char* const camera = R"(speed = 3 [m/s]  # the player's
ω = 4 [rad/s]    # how stiffly the camera follows
ζ = 1            # 1 is critical damping

player' = if(t < 4, speed, 0)
camera'' = ω^2*(player - camera) - 2*ζ*ω*camera'
player(0) = 0 [m]
camera(0) = 0 [m]
lag = player - camera [m]

ground(-0.4)
ball(player, 0, 0.4, "player")
block(camera, 2, 1.2, 0.8, "camera")
spring(player, 0, camera, 2)
graph(player, camera)
graph(camera')
graph(lag)
span(8)
)";

const char* const lorenz = R"(σ = 10
ρ = 28 from 0 to 50
β = 8/3

x' = σ*(y - x)
y' = x*(ρ - z) - y
z' = x*y - β*z
x(0) = 1
y(0) = 1
z(0) = 1

dt = 0.005
trail(x, z)
ball(x, z)
span(20)
)";

} // namespace

std::string firstText()
{
    return R"(g = 9.81 [m/s²]
L = 1 [m] from 0.2 to 2  # of each rod

# Two masses of 1 kg.
d = θ1 - θ2 [rad]
θ1'' = (g/L*(sin(θ2)*cos(d) - 2*sin(θ1)) - sin(d)*(θ1'^2*cos(d) + θ2'^2))/(1 + sin(d)^2)
θ2'' = (2*g/L*(sin(θ1)*cos(d) - sin(θ2)) + sin(d)*(2*θ1'^2 + θ2'^2*cos(d)))/(1 + sin(d)^2)
θ1(0) = 120°
θ2(0) = 120°

x1 = L*sin(θ1) [m]
y1 = -L*cos(θ1) [m]
x2 = x1 + L*sin(θ2) [m]
y2 = y1 - L*cos(θ2) [m]
kinetic = L^2*(θ1'^2 + θ2'^2/2 + θ1'*θ2'*cos(d)) [J]
energy = kinetic + g*(y1 + y2) [J]

rod(0, 0, x1, y1)
rod(x1, y1, x2, y2)
ball(x1, y1)
ball(x2, y2)
graph(θ1)
graph(θ2')
graph(energy)
span(20)
)";
}

const std::vector<Preset>& presets()
{
    static const std::vector<Preset> all{
        {"double-pendulum", tr("A double pendulum, a hair apart"), {}, lanesOf("θ1(0)", {120.0, 120.01})},
        typed("blank", tr("A short one to start from"), "k = 4 [N/m]\nx'' = -k*x\nx(0) = 1 [m]\n"),
        typed("coupled", tr("Coupled oscillators"), coupled),
        typed("figure-of-eight", tr("Three bodies in a figure of eight"), figureOfEight),
        typed("spinning-ball", tr("A spinning ball in air"), spinningBall, lanesOf("lift", {0.3, 0.0, -0.3})),
        typed("charge", tr("A charge in a magnetic field"), charge),
        typed("pid", tr("A PID controller"), controller, lanesOf("ki", {0.0, 10.0})),
        typed("camera", tr("A camera on a damped spring"), camera),
        typed("lorenz", tr("Lorenz's weather"), lorenz)};
    return all;
}

} // namespace timestep::model
