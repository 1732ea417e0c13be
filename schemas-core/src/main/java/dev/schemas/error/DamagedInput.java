package dev.schemas.error;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Signals, from inside a stream, that its bytes are at fault and not its storage, as when a compressed file is cut off.
 * Whoever knows the file and line reports it as a {@link DataException}.
 */
public final class DamagedInput extends IOException {
    public DamagedInput(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
