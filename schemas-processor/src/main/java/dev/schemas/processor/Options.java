package dev.schemas.processor;

import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code -A} options. */
record Options(@Nullable String lockFolder, boolean acceptBreaking, Duration pipelineTimeout) {
    private static final String LOCK = "schemas.lock";
    private static final String UPDATE = "schemas.lock.update";
    private static final String TIMEOUT = "schemas.pipeline.timeout";

    static final Set<String> NAMES = Set.of(LOCK, UPDATE, TIMEOUT);

    static Options read(Map<String, String> given, Findings findings) {
        String folder = given.get(LOCK);
        if (given.containsKey(LOCK) && (folder == null || folder.isBlank())) {
            findings.add(Mistake.BAD_OPTION, null, LOCK, "a folder");
            folder = null;
        }
        String update = String.valueOf(given.getOrDefault(UPDATE, "false"));
        if (!update.matches("true|false")) {
            findings.add(Mistake.BAD_OPTION, null, UPDATE, "true or false");
        }
        String seconds = String.valueOf(given.getOrDefault(TIMEOUT, "30"));
        if (!seconds.matches("[1-9][0-9]{0,5}")) {
            findings.add(Mistake.BAD_OPTION, null, TIMEOUT, "a whole number of seconds");
            seconds = "30";
        }
        return new Options(folder, update.equals("true"), Duration.ofSeconds(Long.parseLong(seconds)));
    }
}
