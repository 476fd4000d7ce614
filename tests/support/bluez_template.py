"""python-dbusmock's BlueZ, with stereos that pair through the agent and become outputs as real ones do.

dbusmock loads this in the system's Python.
"""

import contextlib
import json
import subprocess

import dbus
from dbusmock import mockobject
from dbusmock.templates import bluez5
from dbusmock.templates.bluez5 import AddAdapter, AddDevice

BUS_NAME, MAIN_OBJ, SYSTEM_BUS, IS_OBJECT_MANAGER = "org.bluez", "/", True, True
ADAPTER, DEVICE, MOCK = bluez5.ADAPTER_IFACE, bluez5.DEVICE_IFACE, bluez5.BLUEZ_MOCK_IFACE
AUDIO_SINK = "0000110b-0000-1000-8000-00805f9b34fb"
agent = []


def load(mock, parameters):
    def intercept(connection, message):
        if message.get_member() in ("Pair", "PairFromStereo"):
            _pair(connection, message)
            return dbus.lowlevel.HANDLER_RESULT_HANDLED
        if message.get_member() == "RegisterAgent":
            agent[:] = message.get_sender(), message.get_args_list()[0]
            mockobject.objects["/org/bluez"].agent_paths = []  # BlueZ forgets an agent that has gone
        return dbus.lowlevel.HANDLER_RESULT_NOT_YET_HANDLED

    bluez5.load(mock, parameters)
    mock.connection.add_message_filter(intercept)


@dbus.service.method(MOCK, in_signature="", out_signature="")
def Boot(mock):
    adapter = mockobject.objects[AddAdapter(mock, "hci0", "raspberrypi")]
    adapter.props[ADAPTER].update(
        Pairable=dbus.Boolean(False), Powered=dbus.Boolean(False), DiscoveryFilter=""
    )
    adapter.AddMethod(ADAPTER, "StartDiscovery", "", "", f"self.props['{ADAPTER}']['Discovering'] = True")
    adapter.AddMethod(ADAPTER, "StopDiscovery", "", "", f"self.props['{ADAPTER}']['Discovering'] = False")
    adapter.AddProperty("org.bluez.Media1", "SupportedUUIDs", dbus.Array([AUDIO_SINK], signature="s"))
    adapter.AddMethod("org.bluez.Media1", "RegisterPlayer", "oa{sv}", "", "")
    adapter.AddMethod(
        "org.bluez.Media1", "RegisterApplication", "oa{sv}", "", lambda *_: _fail("NotSupported")
    )


@dbus.service.method(MOCK, in_signature="sss", out_signature="s")
def AddStereo(mock, address, name, traits):
    path = AddDevice(mock, "hci0", address, name)
    device = mockobject.objects[path]
    device.traits, device.module = json.loads(traits), None
    properties = device.props[DEVICE]
    properties.update(Class=dbus.UInt32(device.traits["kind"]), RSSI=dbus.Int16(device.traits["signal"] or 0))
    if device.traits["signal"] is None:
        del properties["RSSI"]
    if device.traits["paired"]:
        _bond(device)
    properties["Connected"] = dbus.Boolean(device.traits["stuck"])
    device.AddMethod(DEVICE, "ConnectProfile", "s", "", _connect)
    device.AddMethod(DEVICE, "Disconnect", "", "", _disconnect)
    device.AddMethod(MOCK, "SetReachable", "b", "", _set_reachable)
    return path


def _fail(name):
    raise dbus.exceptions.DBusException(name, name=f"org.bluez.Error.{name}")


def _bond(device):
    services = [AUDIO_SINK] if device.traits["kind"] & 0x1F00 == 0x400 else []
    device.props[DEVICE].update(Paired=dbus.Boolean(True), UUIDs=dbus.Array(services, signature="s"))


def _pair(connection, request):
    """Replies only once the agent has, and like BlueZ goes on answering other calls meanwhile."""
    device, adapter = (
        mockobject.objects[request.get_path()],
        mockobject.objects["/org/bluez/hci0"].props[ADAPTER],
    )
    device.call_log.append((0, request.get_member(), []))
    path, traits = dbus.ObjectPath(device.path), device.traits
    question = {
        "compare": ("RequestConfirmation", "ou", [path, 40917]),
        "enter": ("DisplayPasskey", "ouq", [path, 40917, 0]),
        "pin": ("RequestPinCode", "o", [path]),
        "just works": ("RequestAuthorization", "o", [path]),
    }[traits["method"]]

    def fail(name):
        connection.send_message(dbus.lowlevel.ErrorMessage(request, f"org.bluez.Error.{name}", name))

    def answered(*answer):
        if traits["drops"]:
            traits["drops"] -= 1
            fail("AuthenticationCanceled")
        elif traits["refuses"]:
            fail("AuthenticationRejected")
        elif traits["method"] == "pin" and answer != ("1234",):
            fail("AuthenticationFailed")
        else:
            traits["reset"] = False
            _bond(device)
            connection.send_message(dbus.lowlevel.MethodReturnMessage(request))

    findable = adapter["Discoverable"] and adapter["Pairable"]
    if agent and (findable or request.get_member() == "Pair"):
        connection.call_async(
            *agent, "org.bluez.Agent1", *question, answered, lambda _: fail("AuthenticationRejected")
        )
    else:
        fail("NotAvailable")


def _connect(device, _service):
    if device.traits["reset"] or not (device.traits["reachable"] and device.props[DEVICE]["Paired"]):
        _fail("Failed")
    device.props[DEVICE]["Connected"] = dbus.Boolean(True)
    if not (device.module or device.traits["stuck"] or device.traits["mute"]):
        name = f"sink_name=bluez_output.{device.props[DEVICE]['Address'].replace(':', '_')}.1"
        device.module = subprocess.check_output(
            ["pactl", "load-module", "module-null-sink", name, "norewinds=1"]
        )


def _disconnect(device):
    device.props[DEVICE]["Connected"], device.traits["stuck"] = dbus.Boolean(False), False
    if device.module:
        with contextlib.suppress(subprocess.CalledProcessError):
            subprocess.check_call(["pactl", "unload-module", device.module.strip()])
    device.module = None


def _set_reachable(device, reachable):
    device.traits["reachable"] = reachable
    if not reachable:
        _disconnect(device)
