#include <QAudioSink>
#include <QCoreApplication>
#include <QMediaDevices>
#include <QPointer>

/// Queues mono 16-bit samples at `rate`. False if the machine has nothing to play them on.
extern "C" Q_DECL_EXPORT bool timestepPlay(const qint16* samples, int count, int rate)
{
    static QPointer<QIODevice> stream;
    if (stream == nullptr && !QMediaDevices::defaultAudioOutput().isNull()) {
        QAudioFormat format;
        format.setSampleRate(rate);
        format.setChannelCount(1);
        format.setSampleFormat(QAudioFormat::Int16);
        auto* sink = new QAudioSink(format, QCoreApplication::instance());
        sink->setBufferSize(format.bytesForDuration(120'000));
        stream = sink->start();
    }
    if (stream != nullptr && count > 0) {
        stream->write(reinterpret_cast<const char*>(samples), count * static_cast<qint64>(sizeof(qint16)));
    }
    return stream != nullptr;
}
