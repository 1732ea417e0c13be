package dev.schemas.parquet.internal.read;

import java.io.ByteArrayInputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Parses footers and headers. The library's own entry points would allocate whatever length a damaged one claims. */
final class Thrift {
    private Thrift() {}

    /** Fills a structure, and returns how many bytes it took, or -1 if these bytes do not hold a whole one. */
    static int read(TBase<?, ?> structure, byte[] bytes, int from, int length) {
        ByteArrayInputStream in = new Unlocked(bytes, from, length);
        try {
            structure.read(new TCompactProtocol(new TIOStreamTransport(in), length, length));
            return length - in.available();
        } catch (TException | RuntimeException | StackOverflowError e) {
            // Thrift skips unknown fields by recursion, however deep they claim to nest.
            return -1;
        }
    }

    /** Thrift reads byte by byte, and the JDK's stream takes a lock for each. */
    private static final class Unlocked extends ByteArrayInputStream {
        Unlocked(byte[] bytes, int from, int length) {
            super(bytes, from, length);
        }

        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized")
        public int read(byte[] into, int offset, int length) {
            if (length != 1 || pos == count) {
                return super.read(into, offset, length);
            }
            into[offset] = buf[pos++];
            return 1;
        }
    }
}
