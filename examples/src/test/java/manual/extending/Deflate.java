package manual.extending;

import dev.schemas.file.Compression;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

// snippet: extending-compression
public final class Deflate implements Compression {
    @Override
    public String extension() {
        return "zz";
    }

    @Override
    public InputStream decompress(InputStream in) {
        return new InflaterInputStream(in);
    }

    @Override
    public OutputStream compress(OutputStream out) {
        return new DeflaterOutputStream(out);
    }
}
// end snippet
