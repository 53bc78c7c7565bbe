#include "lessons/cloth/wind.h"

namespace timestep::cloth {

void Wind::push(const Fabric& fabric, double t, double dt, Vector<anySize>& accelerations) const
{
    // Gusts are a few waves of unrelated lengths, which travel across the cloth and down it.
    const Vec3 along = Vec3{portable::cos(direction), 0, -portable::sin(direction)} * speed;
    const Vec3 aside = cross(along, {0, 1, 0});
    std::vector<Vec3> atColumn(fabric.columns);
    for (Index column = 0; column < fabric.columns; ++column) {
        const double s = fabric.cell * static_cast<double>(column) / fabric.size();
        const double surge = 0.6 * portable::sin(1.7 * t - 4 * s) + 0.4 * portable::sin(4.3 * t - 11 * s);
        atColumn[column] =
            along * (1 + gusts * surge) + aside * (0.4 * gusts * portable::sin(7.1 * t - 9 * s));
    }

    constexpr double dragCoefficient = 1.2;
    constexpr double skinShare = 0.03; // of that, for air that slides along the cloth
    const double perSpeed = density * dragCoefficient * fabric.cell * fabric.cell / (2 * fabric.net.mass);
    const auto limited = [dt](double rate) { return rate / (1 + rate * dt); }; // it cannot outrun the air
    const double skinRate = limited(skinShare * perSpeed * std::abs(speed));
    accelerations.setZero(fabric.net.x.size());
    for (Index row = 0, i = 0; row < fabric.rows; ++row) {
        const double swell =
            1 +
            0.3 * gusts * portable::sin(2.9 * t - 6 * fabric.cell * static_cast<double>(row) / fabric.size());
        for (Index column = 0; column < fabric.columns; ++column, ++i) {
            const Vec3 u = atColumn[column] * swell - fabric.net.velocity(i);
            const Vec3 face = cross(fabric.tangent(fabric.down, i), fabric.tangent(fabric.across, i));
            const double rate = limited(perSpeed * length(u));
            triples(accelerations)
                .set(i, face * (rate * dot(u, face) / (dot(face, face) + 1e-300)) + u * skinRate);
        }
    }
}

} // namespace timestep::cloth
