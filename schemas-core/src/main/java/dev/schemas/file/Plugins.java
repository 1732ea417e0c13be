package dev.schemas.file;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds storages, compressions and formats on the class path. */
final class Plugins {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+)://.*", Pattern.DOTALL);
    private static final Map<String, String> ARTIFACTS =
            Map.of("parquet", "schemas-parquet", "csv", "schemas-runtime", "tsv", "schemas-runtime");
    private static final List<Storage> STORAGES = load(Storage.class);
    private static final List<Compression> COMPRESSIONS = load(Compression.class);
    private static final List<FormatProvider> FORMATS = load(FormatProvider.class);

    private Plugins() {}

    static Storage storage(String location) {
        Matcher matcher = SCHEME.matcher(location);
        String scheme = matcher.matches() ? matcher.group(1).toLowerCase(Locale.ROOT) : "file";
        // The rest of the location stays out of the message: it may hold a password.
        return STORAGES.stream()
                .filter(storage -> storage.scheme().equals(scheme))
                .findFirst()
                .orElseThrow(() -> new ValidationException("no storage on the class path reads " + scheme
                        + ":// locations; there are: "
                        + Messages.list(STORAGES.stream().map(Storage::scheme).toList())));
    }

    static Optional<Compression> compression(String extension) {
        return COMPRESSIONS.stream()
                .filter(found -> found.extension().equals(extension))
                .findFirst();
    }

    static FileFormat format(DataFile file) {
        Map<String, FileFormat> formats = new TreeMap<>();
        FORMATS.forEach(provider -> formats.putAll(provider.formats()));
        FileFormat format = formats.get(file.extension());
        if (format != null) {
            return format;
        }
        String artifact = ARTIFACTS.get(file.extension());
        throw new ValidationException(
                artifact != null
                        ? file + ": add the dependency dev.schemas:" + artifact + " to use ." + file.extension()
                                + " files"
                        : file + ": the extension does not name a format (" + Messages.list(formats.keySet())
                                + "); say which it is, as in Csv.file(location)");
    }

    private static <T> List<T> load(Class<T> service) {
        return ServiceLoader.load(service, service.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }
}
