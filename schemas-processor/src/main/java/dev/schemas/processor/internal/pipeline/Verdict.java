package dev.schemas.processor.internal.pipeline;

import dev.schemas.processor.internal.model.Mistake;
import java.util.List;

/** Why a pipeline did not pass, and the stack at that point, innermost first. */
record Verdict(Mistake mistake, String message, List<StackTraceElement> frames) {
    static Verdict of(Mistake mistake, StackTraceElement[] frames, Object... arguments) {
        return new Verdict(mistake, mistake.message(arguments), List.of(frames));
    }
}
