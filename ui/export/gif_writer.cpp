#include "ui/export/gif_writer.h"

#include <algorithm>
#include <array>
#include <gif_lib.h>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace timestep {

namespace {

constexpr int unchangedIndex = 255; // the transparent one

void checkGif(int result)
{
    if (result == GIF_ERROR) {
        throw std::runtime_error("the GIF could not be made");
    }
}

int colourDistance(QRgb one, QRgb other)
{
    return std::abs(qRed(one) - qRed(other)) + std::abs(qGreen(one) - qGreen(other)) +
           std::abs(qBlue(one) - qBlue(other));
}

/// The commonest colours, exactly. A rare one is passed over if it is much like one that has been taken.
std::vector<QRgb> commonestColours(const std::unordered_map<QRgb, int>& counts)
{
    std::vector<std::pair<int, QRgb>> sorted;
    for (const auto& [colour, count] : counts) {
        sorted.emplace_back(count, colour);
    }
    std::ranges::sort(sorted, std::greater());
    std::vector<QRgb> palette;
    for (const auto& [count, colour] : sorted) {
        const auto isLike = [own = colour](QRgb taken) { return colourDistance(own, taken) < 20; };
        if (palette.size() < unchangedIndex &&
            ((count > 400 && palette.size() < 128) || std::ranges::none_of(palette, isLike))) {
            palette.push_back(colour);
        }
    }
    return palette;
}

/// Calls `visit` with the place and colour of each pixel that is not as it was.
template <class Visit>
void forEachChange(const QImage& before, const QImage& after, const Visit& visit)
{
    for (int y = 0; y < after.height(); ++y) {
        const auto* now = reinterpret_cast<const QRgb*>(after.constScanLine(y));
        const auto* then = before.isNull() ? nullptr : reinterpret_cast<const QRgb*>(before.constScanLine(y));
        const int width = then != nullptr && std::equal(now, now + after.width(), then) ? 0 : after.width();
        for (int x = 0; x < width; ++x) {
            if (then == nullptr || now[x] != then[x]) {
                visit(QPoint(x, y), now[x]);
            }
        }
    }
}

int appendToBytes(GifFileType* file, const GifByteType* data, int count)
{
    static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(data), count);
    return count;
}

} // namespace

GifWriter::GifWriter(QSize size) : file_(EGifOpen(&bytes_, appendToBytes, nullptr))
{
    checkGif(file_ == nullptr ? GIF_ERROR : GIF_OK);
    EGifSetGifVersion(file_, true);
    checkGif(EGifPutScreenDesc(file_, size.width(), size.height(), 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    checkGif(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
    checkGif(EGifPutExtensionBlock(file_, 11, "NETSCAPE2.0"));
    checkGif(EGifPutExtensionBlock(file_, forEver.size(), forEver.data()));
    checkGif(EGifPutExtensionTrailer(file_));
}

GifWriter::~GifWriter()
{
    if (file_ != nullptr) {
        EGifCloseFile(file_, nullptr);
    }
}

void GifWriter::add(const QImage& frame, int hundredths)
{
    std::unordered_map<QRgb, int> indices; // at first, counts
    QRect changed;
    forEachChange(last_, frame, [&](QPoint at, QRgb colour) {
        ++indices[colour];
        changed = changed.contains(at) ? changed : changed | QRect(at, at);
    });
    changed = changed.isNull() ? QRect(0, 0, 1, 1) : changed;

    const std::vector<QRgb> palette = commonestColours(indices);
    for (auto& [colour, index] : indices) {
        const auto distance = [own = colour](QRgb other) { return colourDistance(own, other); };
        index = static_cast<int>(std::ranges::min_element(palette, {}, distance) - palette.begin());
    }
    std::vector<GifPixelType> pixels(static_cast<std::size_t>(changed.width()) * changed.height(),
                                     unchangedIndex);
    forEachChange(last_, frame, [&](QPoint at, QRgb colour) {
        at -= changed.topLeft();
        pixels[at.y() * changed.width() + at.x()] = static_cast<GifPixelType>(indices[colour]);
    });
    last_ = frame;

    std::array<GifColorType, 256> colours{};
    std::ranges::transform(palette, colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{colours.size(), 8, false, colours.data()};
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, unchangedIndex};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    checkGif(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    checkGif(
        EGifPutImageDesc(file_, changed.x(), changed.y(), changed.width(), changed.height(), false, &map));
    checkGif(EGifPutLine(file_, pixels.data(), static_cast<int>(pixels.size())));
}

QByteArray GifWriter::finish()
{
    checkGif(EGifCloseFile(std::exchange(file_, nullptr), nullptr));
    return bytes_;
}

} // namespace timestep
