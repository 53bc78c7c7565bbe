#include "engine/rigid/realtime/walls.h"

#include "engine/collide/broad_phase.h"
#include "engine/collide/sweep.h"

namespace timestep {

namespace {

class Walls {
public:
    Walls(World& world, ContactSet& contacts, const std::vector<Motion>& before)
        : world_(world), contacts_(contacts), before_(before)
    {
    }

    void stopAllAt(BodyType type)
    {
        const std::vector<Piece>& pieces = world_.pieces();
        for (const int number : contacts_.pairsAtWalls()) {
            const ContactSet::Pair& pair = contacts_.pairs()[number];
            const bool wallIsA = !world_.bodies()[pair.a].isDynamic();
            const Piece& piece = pieces[wallIsA ? pair.pieceB : pair.pieceA];
            const Piece& wall = pieces[wallIsA ? pair.pieceA : pair.pieceB];
            if (world_.bodies()[wall.body].type == type && mostDepth(pair, piece) > piece.shape.inner / 2) {
                stopAt(piece, wall);
            }
        }
        for (const auto& [piece, wall] : strays_) {
            if (world_.bodies()[pieces[wall].body].type == type) {
                stopAt(pieces[piece], pieces[wall]);
            }
        }
    }

    /// One that an impact has knocked out of its box may have met a wall that it was not paired with.
    void findStrays()
    {
        const std::vector<Piece>& pieces = world_.pieces();
        for (int i = 0; i < std::ssize(pieces); ++i) {
            const Piece& piece = pieces[i];
            if (2 * moveOf(piece) < piece.shape.inner || !world_.bodies()[piece.body].isDynamic()) {
                continue;
            }
            const Vec2 middle = middleOf(piece, world_.motion[piece.body]);
            if (contacts_.boxes()[i].grown(-piece.shape.inner / 4).contains(middle)) {
                continue;
            }
            Bounds path;
            path.include(middle);
            path.include(middleOf(piece, before_[piece.body]));
            for (const int wall : contacts_.walls()) {
                if (overlap(path.grown(piece.shape.inner), contacts_.boxes()[wall]) &&
                    world_.mayCollide(piece.body, pieces[wall].body)) {
                    strays_.emplace_back(i, wall);
                }
            }
        }
    }

private:
    bool isWhole(const Piece& piece) const
    {
        return world_.bodies()[piece.body].endPiece - world_.bodies()[piece.body].firstPiece == 1;
    }

    Vec2 middleOf(const Piece& piece, const Motion& motion) const
    {
        return isWhole(piece) ? motion.x : motion.pose().toWorld(piece.shape.centre);
    }

    /// At least as far as its middle has gone.
    double moveOf(const Piece& piece) const
    {
        const Motion& now = world_.motion[piece.body];
        const Motion& before = before_[piece.body];
        return std::abs(now.x.x - before.x.x) + std::abs(now.x.y - before.x.y) +
               (std::abs(piece.shape.centre.x) + std::abs(piece.shape.centre.y)) *
                   std::abs(now.angle - before.angle);
    }

    /// The most that it could be in by.
    double mostDepth(const ContactSet::Pair& pair, const Piece& piece) const
    {
        if (pair.list < 0) {
            return moveOf(piece);
        }
        const ContactBlock& block = contacts_.lists()[pair.list].blockOf(pair.slot);
        const Index k = pair.slot % blockSize;
        return std::max<double>(moveOf(piece) / 2, -std::min(block.points[0].gap[k], block.points[1].gap[k]));
    }

    /// It is followed in the wall's own frame.
    void stopAt(const Piece& piece, const Piece& wall)
    {
        Motion& now = world_.motion[piece.body];
        const Motion& before = before_[piece.body];
        const Motion& ofWall = world_.motion[wall.body];
        const Pose frame = ofWall.pose();
        const Pose frameBefore = before_[wall.body].pose();
        const Vec2 from = frameBefore.toLocal(middleOf(piece, before));
        const Vec2 move = frame.toLocal(middleOf(piece, now)) - from;
        const auto hit = sweep(Hull::circle(from, piece.shape.inner / 4), move, wall.shape.hull);
        if (!hit) {
            return;
        }
        // A body of several pieces goes all the way back, which is the one place known to suit them all.
        const double height = now.x.y;
        now.x = frame.toWorld(isWhole(piece) ? from + move * hit->fraction : frameBefore.toLocal(before.x));
        now.angle = isWhole(piece) ? now.angle : before.angle + ofWall.angle - before_[wall.body].angle;

        const Vec2 normal = turned(hit->normal, frame.way);
        Vec2 relative = now.v - ofWall.velocityAt(now.x);
        const double closing = std::max(0.0, -dot(relative, normal));
        const double restitution =
            hit->fraction > 0 ? world_.judge(piece.body, wall.body, now.x, closing).restitution : 0;
        relative = relative + normal * ((1 + restitution) * closing);
        // What it has been lifted by is paid for from its speed.
        const double spare = dot(relative, relative) - 2 * world_.gravity * std::max(0.0, now.x.y - height);
        now.v = ofWall.velocityAt(now.x) +
                (spare > 0 ? relative * std::sqrt(spare / dot(relative, relative)) : Vec2{});
        contacts_.noteJump(piece.body);
    }

    World& world_;
    ContactSet& contacts_;
    const std::vector<Motion>& before_;
    std::vector<std::pair<int, int>> strays_; ///< a piece, and a wall
};

} // namespace

void stopAtWalls(World& world, ContactSet& contacts, const std::vector<Motion>& before)
{
    Walls walls(world, contacts, before);
    walls.findStrays();
    walls.stopAllAt(BodyType::Kinematic);
    walls.stopAllAt(BodyType::Static); // last, so that nothing is pressed through the floor
}

} // namespace timestep
