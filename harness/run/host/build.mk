# The hosts, which load a student's code for `make run` and `make check`. harness/build.mk includes
# this file.
probe_objects = $(1:%=$(BUILD)/probe-objects/%.o)
HOST := $(call probe_objects,run/host/host $(addprefix run/probe/,runtime_errors confine)) \
	$(filter-out %/program.o,$(SURROUNDINGS)) $(BUILD)/libprobe.a
HOST_LINK := $(PROBE_LINK) -Wl,--wrap=_exit

grader: $(addprefix $(KIT)/,program-host program-host-sanitizers tests-host)

$(KIT)/program-host: $(call probe_objects,run/host/program_main) $(HOST)
	$(call LINK,$(HOST_LINK))

# $(call link_with_sanitizers,LIBRARIES). Where the probe cannot have them, neither can a host.
link_with_sanitizers = [ ! -e $(KIT)/probe-sanitizers ] || { $(call LINK,$(BUILD)/probe-objects/sanitizers.o \
	$(BUILD)/libprobe.a $(HOST_LINK) $(1) -fsanitize=address -fsanitize=undefined); }

$(KIT)/program-host-sanitizers: $(call probe_objects,run/host/program_main run/host/heap) $(HOST) \
		$(KIT)/probe-sanitizers
	$(call link_with_sanitizers)

$(KIT)/tests-host: $(call probe_objects,run/probe/look_up run/probe/hooks run/host/tests_main run/host/heap) \
		$(HOST) $(KIT)/probe-sanitizers
	$(call link_with_sanitizers,-lcriterion)
