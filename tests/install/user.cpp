// A C++ user of the installed header and library, on the reference interpreter.
#include <fusebench.h>

#include <cstdlib>
#include <iostream>
#include <memory>
#include <string>

template <typename T> static std::unique_ptr<T, void (*)(T *)> own(T *object, void (*release)(T *)) {
    if (!object)
        std::exit(1);
    return {object, release};
}

int main() {
    const std::string text = "output total = sum(new([5], |i| i * i))";
    auto workload =
        own(fb_workload_load_string("user.fuse", text.data(), text.size(), nullptr), fb_workload_free);
    auto instance = own(fb_instance_new(workload.get(), nullptr, nullptr), fb_instance_free);
    auto executable = own(fb_executable_new(instance.get(), nullptr, nullptr), fb_executable_free);
    auto program = own(fb_program_new(), fb_program_free);
    FbArray total{};
    if (fb_program_state(program.get()) != FB_PROGRAM_EMPTY ||
        !fb_executable_run(executable.get(), nullptr, nullptr) ||
        !fb_executable_read_output(executable.get(), 0, &total, nullptr))
        return 1;
    std::cout << "total " << *static_cast<int64_t *>(total.data) << '\n';
    std::free(total.data);
}
