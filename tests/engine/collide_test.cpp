#include "tests/support/suite.h"

#include "engine/collide/contact.h"
#include "engine/collide/sweep.h"
#include "engine/math/bad_argument.h"

namespace timestep {

class CollideTest : public QObject {
    Q_OBJECT

    static Hull anyShape(Dice& dice, double spread)
    {
        const Vec2 at{dice.between(-spread, spread), dice.between(-spread, spread)};
        const double kind = dice.between(0, 3);
        if (kind < 1) {
            return Hull::circle(at, dice.between(0.05, 1));
        }
        if (kind < 2) {
            return Hull::box({}, {dice.between(0.05, 2), dice.between(0.05, 2)})
                .placed(at, dice.between(0, 7));
        }
        const Vec2 radii{dice.between(0.2, 1.2), dice.between(0.2, 1.2)};
        std::vector<Vec2> points;
        for (double angle = 0; angle < 2 * pi - 0.2; angle += dice.between(0.2, 2)) {
            points.push_back({radii.x * std::cos(angle), radii.y * std::sin(angle)});
        }
        return Hull::polygon(points).placed(at, dice.between(0, 7));
    }

    /// The widest gap between the two shadows, over every direction, by search.
    static double bruteGap(const Hull& a, const Hull& b)
    {
        const auto gapAlong = [&](double angle) {
            return b.shadow(heading(angle)).low - a.shadow(heading(angle)).high;
        };
        constexpr int starts = 360;
        double best = -1e9;
        for (int i = 0; i < starts; ++i) {
            Interval range{2 * pi * i / starts, 2 * pi * (i + 1) / starts};
            for (int n = 0; n < 60 && gapAlong(range.middle()) > best - 8 * range.size(); ++n) {
                const double third = range.size() / 3;
                const bool rising = gapAlong(range.low + third) < gapAlong(range.high - third);
                range = rising ? Interval{range.low + third, range.high}
                               : Interval{range.low, range.high - third};
            }
            best = std::max(best, gapAlong(range.middle()));
        }
        return best;
    }

private slots:
    void gapAndDepthMatchASearch()
    {
        Dice dice(1);
        for (int i = 0; i < 300; ++i) {
            const Hull a = anyShape(dice, 1.2);
            const Hull b = anyShape(dice, 1.2);
            const Contact contact = contactBetween(a, b);
            COMPARE_NEAR(contact.gap, bruteGap(a, b), 1e-8);
            COMPARE_NEAR(b.shadow(contact.normal).low - a.shadow(contact.normal).high, contact.gap, 1e-12);
            COMPARE_NEAR(contactBetween(a, b.placed(contact.normal * -contact.gap)).gap, 0, 1e-9);
        }
    }

    void aSweepStopsAtTheFirstTouch()
    {
        Dice dice(2);
        int hits = 0;
        for (int i = 0; i < 600; ++i) {
            const Hull moving = anyShape(dice, 4);
            const Hull obstacle = anyShape(dice, 1);
            const Vec2 move = (anyShape(dice, 1).corners[0] - moving.corners[0]) * dice.between(0.3, 50);
            if (contactBetween(moving, obstacle).touches()) {
                continue;
            }
            const auto gapAt = [&](double part) {
                return contactBetween(moving.placed(move * part), obstacle).gap;
            };
            // Moving by the gap can never pass a touch.
            double part = 0;
            for (int n = 0; n < 20'000 && part <= 1 && gapAt(part) > 1e-11; ++n) {
                part += gapAt(part) / length(move);
            }
            const auto hit = sweep(moving, move, obstacle);
            QCOMPARE(hit.has_value(), part <= 1);
            if (hit) {
                ++hits;
                COMPARE_NEAR(hit->fraction, part, 1e-7);
                QVERIFY(dot(hit->normal, move) < 0);
            }
        }
        QVERIFY(hits > 100);
    }

    void pointsAreaAndBoundsAgree()
    {
        Dice dice(3);
        for (int i = 0; i < 40; ++i) {
            const Hull hull = anyShape(dice, 1);
            const Bounds box = hull.boundingBox();
            const Hull ring = hull.boundingCircle();
            constexpr int side = 100;
            int inside = 0;
            for (int n = 0; n < side * side; ++n) {
                const int row = n / side;
                const Vec2 point{box.x.low + box.x.size() * (n % side + 0.5) / side,
                                 box.y.low + box.y.size() * (row + 0.5) / side};
                inside += hull.contains(point) ? 1 : 0;
                QVERIFY(!hull.contains(point) || ring.contains(point));
            }
            COMPARE_NEAR(1.0 * inside / (side * side), hull.area() / (box.x.size() * box.y.size()), 0.011);
            // The least circle cannot be moved any way without having to grow.
            for (int way = 0; way < 16; ++way) {
                const Vec2 centre = ring.corners[0] + heading(way * pi / 8) * 1e-4;
                QVERIFY(std::ranges::any_of(
                    hull.corners, [&](Vec2 c) { return length(c - centre) + hull.radius >= ring.radius; }));
            }
        }
    }

    void flatFacesTouchAtTheEndsOfTheirOverlap()
    {
        const Contact contact = contactBetween(Hull::box({0, -0.5}, {4, 1}), Hull::box({1.75, 0.5}, {1, 1}));
        QVERIFY(contact.normal == (Vec2{0, 1}) && contact.otherPoint);
        COMPARE_NEAR(std::min(contact.point.x, contact.otherPoint->x), 1.25, 1e-12);
        COMPARE_NEAR(std::max(contact.point.x, contact.otherPoint->x), 2, 1e-12);
    }

    void onlyConvexPolygonsAreAccepted()
    {
        QCOMPARE(Hull::polygon({{0, 0}, {0, 1}, {1, 0}, {0, 0}}).area(), 0.5);
        QVERIFY_THROWS_EXCEPTION(BadArgument, Hull::polygon({{0, 0}, {2, 0}, {1, 0.5}, {2, 2}, {0, 2}}));
        QVERIFY_THROWS_EXCEPTION(BadArgument, Hull::polygon({{0, 0}, {1, 1}, {2, 2}}));
        QVERIFY_THROWS_EXCEPTION(
            BadArgument, Hull::polygon({heading(0), heading(2.5), heading(5), heading(7.5), heading(10)}));
    }
};

TIMESTEP_SUITE(CollideTest)

} // namespace timestep

#include "collide_test.moc"
