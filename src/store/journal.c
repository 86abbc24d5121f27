#include "store/journal.h"

#include "base/escape.h"
#include "base/hash.h"
#include "base/json.h"
#include "formats/redact.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_LINE = 16384 };

static const char trace_start[] =
    "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n"
    "{\"ph\": \"M\", \"name\": \"process_name\", \"pid\": 1, \"tid\": 0, \"args\": {\"name\": \"Lantern\"}}";
static const char trace_end[] = "\n]}\n";

void lt_journal_init(LtJournal *journal, const LtAllocator *allocator) {
    *journal = (LtJournal){.line = {.allocator = allocator}, .start_ms = lt_clock_ms()};
    lt_mutex_init(&journal->mutex);
}

/* It has no buffer, so that a line is on the disk at once, and one that failed is not written later. */
static FILE *open_stream(LtJournal *journal, const char *path) {
    FILE *stream = lt_stream_open(path, "wb");
    if (!stream) return NULL;
    setvbuf(stream, NULL, _IONBF, 0);
    journal->is_used = true;
    if (!lt_path_from_environment("USERPROFILE", journal->home) && !lt_path_from_environment("HOME", journal->home)) {
        journal->home[0] = '\0';
    }
    return stream;
}

static size_t write_noting_fault(FILE *stream, const char *text, LtJournalFault *fault) {
    const size_t size = strlen(text), written = fwrite(text, 1, size, stream);
    if (written < size && fault->code == 0) fault->code = errno != 0 ? errno : EIO;
    return written;
}

/* Makes "game.WORD.log" of "game.log". False if that is too long. */
static bool insert_word(const char *path, const char *word, char result[LT_SYSTEM_PATH_SIZE]) {
    const char *dot = strrchr(path, '.');
    const char *ending = dot && !strpbrk(dot, "/\\") ? dot : path + strlen(path);
    const int length = snprintf(result, LT_SYSTEM_PATH_SIZE, "%.*s.%s%s", (int)(ending - path), path, word, ending);
    return length < LT_SYSTEM_PATH_SIZE;
}

/* Not a link, such as /dev/stdout, which stays where it is and may be shared. */
static bool is_plain_file(const char *path) {
    return lt_file_info(path).kind == LT_FILE_REGULAR && !lt_file_is_link(path);
}

/* A file that another store or program is writing is left to it, and this one takes "game.2.log" or the next. */
static void choose_free_path(const LtJournal *journal, const char *wanted, char path[LT_SYSTEM_PATH_SIZE]) {
    LtWriters writers = {.allocator = journal->line.allocator};
    snprintf(path, LT_SYSTEM_PATH_SIZE, "%s", wanted);
    for (int number = 2; is_plain_file(path) && lt_file_is_being_written(path, &writers); number++) {
        char word[sizeof "2147483647"];
        snprintf(word, sizeof word, "%d", number);
        if (!insert_word(wanted, word, path)) break;
    }
    lt_writers_free(&writers);
}

static void keep_previous_log(const char *path) {
    char previous[LT_SYSTEM_PATH_SIZE];
    if (is_plain_file(path) && lt_file_info(path).size > 0 && insert_word(path, "previous", previous)) {
        lt_file_replace(path, previous);
    }
}

bool lt_journal_open_log(LtJournal *journal, const char *wanted) {
    char path[LT_SYSTEM_PATH_SIZE];
    choose_free_path(journal, wanted, path);
    keep_previous_log(path);
    journal->log = open_stream(journal, path);
    return journal->log != NULL;
}

/* Puts the end where the piece that failed began, and blanks the rest of that piece. This takes no new room. */
static void abandon_trace(LtJournal *journal, size_t written) {
    if (journal->trace_seeks && fseek(journal->trace, -(long)written, SEEK_CUR) == 0) {
        fputs(trace_end, journal->trace);
        for (size_t i = strlen(trace_end); i < written; i++) fputc(' ', journal->trace);
    }
    fclose(journal->trace);
    journal->trace = NULL;
}

/* Each piece overwrites the end and adds it anew, so that a game that is killed still leaves whole JSON. */
static void write_trace(LtJournal *journal) {
    if (journal->trace_seeks) lt_buffer_append_string(&journal->line, trace_end);
    if (journal->line.failed) return;
    const size_t written = write_noting_fault(journal->trace, lt_buffer_string(&journal->line), &journal->trace_fault);
    if (written < journal->line.size) {
        abandon_trace(journal, written);
    } else if (journal->trace_seeks) {
        fseek(journal->trace, -(long)strlen(trace_end), SEEK_CUR);
    }
}

static void start_line(LtJournal *journal, const char *text) {
    if (journal->line.failed) lt_buffer_free(&journal->line);
    lt_buffer_truncate(&journal->line, 0);
    lt_buffer_append_string(&journal->line, text);
}

bool lt_journal_open_trace(LtJournal *journal, const char *wanted) {
    char path[LT_SYSTEM_PATH_SIZE];
    choose_free_path(journal, wanted, path);
    journal->trace = open_stream(journal, path);
    if (!journal->trace) return false;
    journal->trace_seeks = ftell(journal->trace) == 0;
    start_line(journal, trace_start);
    write_trace(journal);
    lt_journal_name_thread(journal, 0, "main");
    return true;
}

void lt_journal_close(LtJournal *journal) {
    lt_mutex_lock(&journal->mutex);
    if (journal->trace) {
        if (!journal->trace_seeks) fputs(trace_end, journal->trace);
        fclose(journal->trace);
    }
    if (journal->log) fclose(journal->log);
    journal->log = journal->trace = NULL;
    lt_mutex_unlock(&journal->mutex);
}

void lt_journal_destroy(LtJournal *journal) {
    lt_journal_close(journal);
    lt_buffer_free(&journal->line);
    lt_mutex_destroy(&journal->mutex);
}

static bool take_fault(LtJournalFault *fault, const char *words, LtError *error) {
    if (fault->code == 0 || fault->is_taken) return false;
    fault->is_taken = true;
    lt_fail(error, LT_IO_ERROR, "%s: %s", words, strerror(fault->code));
    return true;
}

bool lt_journal_take_fault(LtJournal *journal, LtError *fault) {
    if (!journal->is_used) return false;
    lt_mutex_lock(&journal->mutex);
    const bool found = take_fault(&journal->log_fault, "the log cannot be written, so it lacks lines", fault) ||
                       take_fault(&journal->trace_fault, "the trace cannot be written, so it ends early", fault);
    lt_mutex_unlock(&journal->mutex);
    return found;
}

void lt_journal_log(LtJournal *journal, const char *format, ...) {
    lt_mutex_lock(&journal->mutex);
    if (journal->log) {
        const long long time_ms = (long long)(lt_clock_ms() - journal->start_ms);
        char line[LONGEST_LINE + sizeof "\n"];
        /* %f would follow the locale. */
        const size_t start = (size_t)snprintf(line, LONGEST_LINE, "%5lld.%03lld  ", time_ms / 1000, time_ms % 1000);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line + start, LONGEST_LINE - start, format, arguments);
        va_end(arguments);
        lt_redact_paths(line, journal->home);
        lt_escape(line, LONGEST_LINE);
        memcpy(line + strlen(line), "\n", sizeof "\n");
        write_noting_fault(journal->log, line, &journal->log_fault);
    }
    lt_mutex_unlock(&journal->mutex);
}

static LtJson begin_event(LtJournal *journal, const char *phase, const char *name, int thread) {
    LtJson json = {.allocator = journal->line.allocator};
    lt_json_begin_object(&json, NULL);
    lt_json_string(&json, "ph", phase);
    lt_json_string(&json, "name", name);
    lt_json_integer(&json, "pid", 1);
    lt_json_integer(&json, "tid", thread);
    return json;
}

static void end_event(LtJournal *journal, LtJson *json, const char *key, const char *value) {
    if (value) {
        lt_json_begin_object(json, "args");
        lt_json_string(json, key, value);
        lt_json_end(json);
    }
    lt_json_end(json);
    start_line(journal, ",\n");
    lt_json_finish(json, LT_JSON_ONE_LINE, &journal->line);
    write_trace(journal);
}

void lt_journal_trace(LtJournal *journal, LtTraceEvent event) {
    lt_mutex_lock(&journal->mutex);
    if (journal->trace) {
        const bool lasted = event.start_ms != 0;
        const int64_t now_us = (int64_t)((lt_clock_ms() - journal->start_ms) * 1000);
        const int64_t start_us = lasted ? (int64_t)((event.start_ms - journal->start_ms) * 1000) : now_us;
        char name[LT_CAUSE_SIZE];
        snprintf(name, sizeof name, "%s %s", event.category, event.subject);
        lt_redact_paths(name, journal->home);

        LtJson json = begin_event(journal, lasted ? "X" : "i", name, event.thread);
        lt_json_string(&json, "cat", event.category);
        lt_json_integer(&json, "ts", start_us);
        if (lasted) lt_json_integer(&json, "dur", now_us - start_us);
        end_event(journal, &json, "type", event.type);
    }
    lt_mutex_unlock(&journal->mutex);
}

void lt_journal_name_thread(LtJournal *journal, int thread, const char *name) {
    lt_mutex_lock(&journal->mutex);
    if (journal->trace) {
        LtJson json = begin_event(journal, "M", "thread_name", thread);
        end_event(journal, &json, "name", name);
    }
    lt_mutex_unlock(&journal->mutex);
}

bool lt_journal_is_new_message(LtJournal *journal, const char *message) {
    const uint64_t hash = lt_hash_string(0, message);
    bool is_new = true;
    lt_mutex_lock(&journal->mutex);
    for (size_t i = 0; i < LT_REMEMBERED_MISUSES; i++) is_new = is_new && journal->recent[i] != hash;
    if (is_new) journal->recent[journal->recent_count++ % LT_REMEMBERED_MISUSES] = hash;
    lt_mutex_unlock(&journal->mutex);
    return is_new;
}
